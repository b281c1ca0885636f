// A thread's output goes through its parent, one write at a time.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (message) => console.log(message));
  worker.on('exit', () => {
    const piped = new Worker(__filename, { workerData: 'piped', stdin: true, stdout: true });
    piped.stdout.on('data', (chunk) => console.log('piped:', chunk.toString()));
    piped.stdin.end('quiet');
  });
} else if (workerData === 'piped') {
  process.stdin.on('data', (chunk) => process.stdout.write(chunk.toString().toUpperCase()));
} else {
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  console.log('first line');
  console.log('second line, held back while the thread is busy');
  block();
  parentPort.postMessage('a message overtakes it');
  block();
}
