// An async function keeps its name, length, prototype, text and lack of a constructor.
const AsyncFunction = (async () => {}).constructor;
const key = Symbol('key');
async function declared(a, b = 1) {}
class Service {
  field = async (x) => {};
  async method(a, b) {}
  static async *[key](a) {}
  async #hidden(a) { return this; }
  static async #shared() { return 'shared'; }
  hidden() { return this.#hidden; }
  static shared() { return this.#shared(); }
}
const object = { async 'two words'() {}, ['com' + 'puted']: async function () {}, [key]: async () => {}, async *stream() {} };
const service = new Service();
const all = [declared, async x => x, async function own() {}, service.field, service.method, Service[key], service.hidden(),
  ...Object.values(object), object[key], new AsyncFunction('a', 'b', 'return await a')];
for (const f of all) {
  let constructs = true;
  try { Reflect.construct(Object, [], f); } catch { constructs = false; }
  console.log(JSON.stringify([f.name, f.length, f.constructor.name, Reflect.ownKeys(f), constructs, String(f)]));
}
console.log(service.hidden() === service.hidden(), Object.keys(Service.prototype), Object.getOwnPropertyNames(Service));
console.log(Object.prototype.toString.call(object.stream()), object.stream() instanceof object.stream);
console.log(`${Promise}`, `${Promise.prototype.then}`, `${Function}`, `${eval}`, `${Math.max}`, `${declared.bind()}`);
console.log((async function run() {}).bind().name, Object.getOwnPropertyNames(globalThis).filter((name) => name.includes('$')));

Service.shared().then(console.log);
(async function self() { self = 1; return [typeof self, self === arguments.callee, self.constructor.name]; })().then(console.log);
(async (value = missing) => {})().catch((error) => console.log('a default rejects:', error.name));
switch (1) {
  case 0: async function inCase() { return 'hoisted in a switch'; }
  default: inCase().then(console.log);
}
