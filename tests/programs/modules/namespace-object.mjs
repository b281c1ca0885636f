// A namespace is sorted, live and read-only, and prints as a module.
import util from 'node:util';
import * as counter from 'data:text/javascript,export let z = 1, a = [2]; export default 3; export function up() { z++ }';

console.log(counter);
counter.up();
console.log(Object.getOwnPropertyDescriptor(counter, 'z'), Reflect.ownKeys(counter));
console.log(util.types.isModuleNamespaceObject(counter), util.types.isProxy(counter));
console.log(Object.isSealed(counter), Object.isFrozen(counter), 'a' in counter, 'b' in counter);
console.log(Object.prototype.toString.call(counter), { ...counter }, JSON.stringify(counter));
console.log(
  Reflect.set(counter, 'z', 2),
  Reflect.deleteProperty(counter, 'z'),
  Reflect.defineProperty(counter, 'z', { value: 2 }),
  Reflect.defineProperty(counter, 'z', { value: 9 }),
  Reflect.setPrototypeOf(counter, {}),
);
for (const change of [() => (counter.z = 0), () => (counter.b = 0), () => delete counter.z]) {
  try {
    change();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
console.log(await import('data:text/javascript,'), Object.keys(import.meta));
