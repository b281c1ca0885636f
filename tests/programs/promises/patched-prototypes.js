// Promises work whatever a program does to the built-ins.
const results = new Set([1, Promise.reject(2)]);
const saved = [];
for (const target of [Array.prototype, Map.prototype, WeakMap.prototype, Function.prototype, Reflect]) {
  for (const name of Object.getOwnPropertyNames(target)) {
    const { value } = Object.getOwnPropertyDescriptor(target, name);
    if (typeof value === 'function' && name !== 'constructor') saved[saved.length] = { target, name, value };
  }
}
for (const { target, name } of saved) target[name] = () => { throw new Error(name); };
Promise.allSettled(results)
  .finally(() => Promise.any(results))
  .then(async (outcomes) => await { then: (resolve) => resolve(outcomes) })
  .then((outcomes) => {
    for (const { target, name, value } of saved) target[name] = value;
    console.log(outcomes);
  });
