// Threads share memory, and wait for each other on it.
const { Worker, isMainThread, workerData } = require('worker_threads');
const { once } = require('events');
const { types } = require('util');

const [GO, SUM, DONE] = [0, 1, 2];

async function main() {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  console.log(cells.buffer, types.isSharedArrayBuffer(cells.buffer), cells.buffer.slice(4));
  console.log(cells.buffer instanceof ArrayBuffer, Buffer.from(cells.buffer).length);
  console.log(Atomics.wait(cells, GO, 1), Atomics.wait(cells, GO, 0, 2), Atomics.notify(cells, GO));
  console.log(Atomics.waitAsync(cells, GO, 1), Atomics.waitAsync(cells, GO, 0, 0));
  try {
    Atomics.wait(new Int32Array(1), 0, 0);
  } catch (error) {
    console.log(error.message);
  }

  const exits = [1, 2].map(() => once(new Worker(__filename, { workerData: cells }), 'exit'));
  console.log(await Atomics.waitAsync(cells, GO, 0, 5).value);
  const done = Atomics.waitAsync(cells, DONE, 0).value;
  const keepAlive = setInterval(() => {}, 1000);
  Atomics.store(cells, GO, 1);
  Atomics.notify(cells, GO);
  console.log(await done);
  await Promise.all(exits);
  clearInterval(keepAlive);
  console.log(cells);
}

function thread() {
  Atomics.wait(workerData, GO, 0);
  for (let round = 0; round < 1e5; round++) Atomics.add(workerData, SUM, 1);
  Atomics.add(workerData, DONE, 1);
  Atomics.notify(workerData, DONE);
}

if (isMainThread) main();
else thread();
