const { show } = require('./support/report');
const { inspect, format } = require('util');
class Point { x = 1; static origin = 0; }
class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } }
class FancyList { get [Symbol.toStringTag]() { return 'List'; } }
class Stack extends Array {}
class Registry extends Map {}
const noStack = (error) => Object.assign(error, { stack: `${error.name}: ${error.message}` });
const trapped = new Proxy({ a: 1 }, { get() { throw new Error('trap'); }, ownKeys() { throw new Error('trap'); } });
const bare = (value) => Object.setPrototypeOf(value, null);
show([
  () => [async function run() {}, function* each() {}, async function* pull() {}, async () => {}],
  () => [{ async method() {} }, Point, Stack, Math.max],
  () => [(function* () {})(), (async function* () {})(), [][Symbol.iterator](), 'a'.matchAll(/a/g)],
  () => [new Point(), new Tagged(), new FancyList(), Stack.of(1), new Registry([[1, 2]])],
  () => [new Map([[1, 2]]).keys(), new Map([[1, 2]]).entries(), new Set('ab').values(), new Set('a').entries()],
  () => { const keys = new Set('abc').keys(); keys.next(); return [inspect(keys), keys.next(), inspect(keys), [...keys]]; },
  () => [new WeakMap(), new WeakSet(), new WeakRef({ a: 1 })],
  () => [trapped, inspect(new Proxy([1], {}), { showProxy: true })],
  () => { const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); return proxy; },
  () => [Promise.resolve({ a: 1 }), new Promise(() => {}), new (class Task extends Promise {})(() => {})],
  () => ({ [Symbol('key')]: Symbol('value'), 'a-b': -0, get both() {}, set both(_) {} }),
  () => [Object(1), Object('ab'), Object(true), Object(1n), Object(Symbol('s'))],
  () => [new Date(0), new Date(NaN), Object.assign(/a/gi, { extra: 1 })],
  () => [bare({ a: 1 }), bare([1]), bare(new Map([[1, 2]])), bare(new Set()), bare(function f() {})],
  () => [Object.create(bare({})), Object.create({ inherited: 1 }), Object.freeze({}), new (class {})()],
  () => [new ArrayBuffer(3), new SharedArrayBuffer(1), new DataView(new ArrayBuffer(1))],
  () => [Float64Array.of(0.5, -0), BigInt64Array.of(1n), new Uint8Array(120)],
  () => [(function () { return arguments; })(1, 2), /(?<n>b)/.exec('ab'), Object.assign([1], { '-1': 2, 1.5: 3 })],
  () => new Array(3e6).fill(7),
  () => [Math, JSON, Reflect, Symbol.prototype, Promise, Object.prototype, Array.prototype],
  () => noStack(new AggregateError([noStack(new TypeError('a'))], 'all', { cause: 5 })),
  () => noStack(new (class Missing extends Error { code = 404; })('gone')),
  () => inspect({ a: [1, 'b', null, undefined, /c/, new Date(0), Symbol('d')] }, { colors: true }),
  () => inspect({ b: 1234567, a: new Set([2, 1]) }, { sorted: true, numericSeparator: true, compact: false }),
  () => inspect({ get a() { return 1; } }, { getters: true }),
  () => inspect([new Point()], { showHidden: true }),
  () => ({ [inspect.custom]: (depth, options, print) => `<${depth} ${print('x', options)}>` }),
  () => inspect([{ [inspect.custom]() { throw new SyntaxError('mine'); } }]),
  () => ['日本語', '🎉', 'é', 'abc', '日本', '🎉🎉', 'x', 'y', '日'],
  () => format('%s|%d|%i|%f|%j|%o|%O|%c|%%|%z', new Point(), '0x10', 1.9, '1.5', { a: 1 }, [1], { b: 2 }, 'css', 9),
  () => format('%s %s %s %s', { toString: () => 'own' }, [1, [2]], Symbol('s'), { [Symbol.toPrimitive]: () => 'primitive' }),
  () => format('%s', new (class { [Symbol.toPrimitive]() { return 'inherited'; } })()),
  () => format(1n, -0, undefined, null, Symbol('s'), '%s', 'a'),
  () => { inspect.defaultOptions.numericSeparator = true; return format(1e6); },
]);
