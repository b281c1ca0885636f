// Every way in which a thread ends, and what its parent hears of it.
const { Worker } = require('worker_threads');

function follow(title, code, act = () => {}) {
  const worker = new Worker(code, { eval: true });
  worker.on('message', () => act(worker));
  worker.on('error', (error) => {
    const isError = error instanceof Error;
    console.log(title, 'error', isError ? [error.name, error.message, error.code] : error);
  });
  if (!code.includes('ready()')) act(worker);
  return new Promise((resolve) => {
    worker.on('exit', (exitCode) => resolve(console.log(title, 'exit', exitCode, worker.threadId)));
  });
}

const ready = `const ready = () => require('worker_threads').parentPort.postMessage(0);`;
const terminate = (worker) => worker.terminate();

async function main() {
  await follow('exit code', 'process.exitCode = 3');
  await follow('process.exit', `console.log('a'); console.log('b'); process.exit(4); throw 1`);
  await follow('throws', `throw Object.assign(new RangeError('far'), { code: 'E_FAR', f() {} })`);
  await follow('own class', `throw new (class extends Error { name = 'Odd' })('one')`);
  await follow('throws a string', `setTimeout(() => { throw 'text' })`);
  await follow('rejects', `Promise.reject(new TypeError('no'))`);
  await follow('syntax', 'let let = 1');
  await follow('spins', `${ready} ready(); for (;;) try { for (;;); } catch {}`, terminate);
  await follow('sleeps', `${ready} ready(); setInterval(() => {}, 1e6)`, terminate);
  await follow(
    'waits',
    `${ready} ready(); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`,
    terminate,
  );
  await follow(
    'has jobs',
    `${ready} for (let i = 0; i < 6; i++) require('crypto').pbkdf2('a', 'b', 5e4, 32, 'sha256', () => {});
    setInterval(() => {}, 1e6); ready()`,
    terminate,
  );
  await follow(
    'has a thread',
    `${ready} new (require('worker_threads').Worker)('for (;;);', { eval: true }).on('online', () => ready())`,
    terminate,
  );
  const missing = new Worker('./no-such-file.js');
  missing.on('error', (error) => console.log('missing', error.code));
  missing.on('exit', () => {
    new Worker('setInterval(() => {}, 5)', { eval: true }).unref();
  });
}
main();
