// Values, buffers and ports cross to a thread and back.
const threads = require('worker_threads');
const { Worker, parentPort, workerData, receiveMessageOnPort } = threads;
const { once } = require('events');

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

async function main() {
  threads.setEnvironmentData('mood', { calm: true });
  const { port1, port2 } = new MessageChannel();
  port1.postMessage('waiting in the port');
  const worker = new Worker(__filename, {
    workerData: { port: port2 },
    transferList: [port2],
    argv: [1, 'two'],
    env: { ONLY: 'this' },
  });
  console.log(...(await once(port1, 'message')));

  const bytes = new Uint16Array([1, 2, 3]);
  const value = { bytes, again: bytes, holes: new Array(2), map: new Map([[[1], new Set([-0, 1n])]]) };
  Object.assign(value, { self: value, odd: [NaN, undefined, '\ud800', /a/g, new Date(0)] });
  worker.postMessage(value, [bytes.buffer]);
  console.log('left behind:', bytes.length);
  const [echo] = await once(worker, 'message');
  console.log(echo, echo.again === echo.bytes);

  attempt(() => port1.postMessage(1, [port1]));
  attempt(() => worker.postMessage(port1));
  attempt(() => worker.postMessage(port2, [port2]));
  attempt(() => new Worker('bare.js'));

  const local = new MessageChannel();
  for (const number of [1, 2, 3]) local.port1.postMessage(number);
  console.log(receiveMessageOnPort(local.port2));
  console.log(await once(local.port2, 'message'), await once(local.port2, 'message'));
  console.log(receiveMessageOnPort(local.port2));

  const radio = new BroadcastChannel('news');
  radio.postMessage('hello');
  console.log((await once(radio, 'message'))[0].data);
  radio.close();
  await once(port1, 'close');
  console.log('the port closed with its thread');
}

function thread() {
  const { port } = workerData;
  const first = receiveMessageOnPort(port).message;
  const radio = new BroadcastChannel('news');
  radio.onmessage = ({ data }) => {
    radio.postMessage(`${data} to you`);
    radio.close();
  };
  const mood = threads.getEnvironmentData('mood');
  port.postMessage([first, mood, process.argv.slice(2), { ...process.env }, threads.threadId]);
  parentPort.once('message', (value) => parentPort.postMessage(value));
}

if (threads.isMainThread) main();
else thread();
