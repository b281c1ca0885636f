// Promise and Proxy look as they do in Node, and no other kind of promise reaches a program.
console.log(Object.getOwnPropertyNames(Promise).filter((name) => name !== 'withResolvers').sort(), Reflect.ownKeys(Promise.prototype));
console.log(Reflect.ownKeys(Promise.resolve()), `${Promise}`, `${Promise.all}`, `${Proxy}`);
console.log(Object.getOwnPropertyNames(Proxy), Proxy.name, Proxy.length);
new Promise((resolve, reject) => console.log([resolve.name, reject.name, resolve.length]));

class Task extends Promise {}
class Plain extends Promise { static get [Symbol.species]() { return Promise; } }
console.log(Task.resolve().then() instanceof Task, Plain.resolve().finally() instanceof Plain);

(async () => {
  const compiling = WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
  console.log(compiling instanceof Promise, Object.keys(await compiling).sort());
  console.log(await WebAssembly.compile(new Uint8Array(1)).catch((error) => error.name));
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const waits = [Atomics.waitAsync(cells, 0, 0), Atomics.waitAsync(cells, 1, 0, 5)];
  const alive = setInterval(() => {}, 1000);
  console.log(Atomics.waitAsync(cells, 0, 1), waits[0].value instanceof Promise, Atomics.notify(cells, 0));
  console.log(await Promise.all(waits.map(({ value }) => value)));
  clearInterval(alive);
})();
