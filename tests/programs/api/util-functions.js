const { countMicrotasks, show } = require('./support/report');
const util = require('util');
process.on('warning', ({ name, code, message }) => console.log(name, code, message));
const old = util.deprecate((n) => n + 1, 'use new', 'DEP_X');
const custom = Object.assign(() => {}, { [util.promisify.custom]: () => 'custom' });
const samples = {
  arrow: async () => {}, generator: function* () {}, running: (function* () {})(), promise: Promise.resolve(),
  thenable: { then() {} }, proxy: new Proxy(new Map(), {}), map: new Map(), fake: Object.create(Map.prototype),
  keys: new Set().keys(), date: new Date(), error: new (class extends TypeError {})(), boxed: Object(1),
  buffer: Buffer.alloc(1), view: new DataView(new ArrayBuffer(1)), shared: new SharedArrayBuffer(1),
  args: (function () { return arguments; })(), weak: new WeakSet(), pattern: /a/, nothing: null,
};
for (const [name, value] of Object.entries(samples)) {
  console.log(name, Object.keys(util.types).filter((test) => util.types[test](value)).sort());
}
show([
  () => [old(1), old(2)],
  () => util.promisify(custom)(),
  () => [util.promisify(function read(a, b) {}), util.callbackify(async function read(a) {}).length],
  () => util.promisify(1),
  () => util.styleText(['red', 'bold'], 'a', { validateStream: false }),
  () => util.stripVTControlCharacters('\x1b[31ma\x1b[39m'),
  () => [util.getSystemErrorName(-2), util.getSystemErrorName(-9999), util.getSystemErrorMap().get(-13)],
  () => [util.debuglog('quiet').enabled, util.toUSVString('\ud800'), util.isDeepStrictEqual([1], [1])],
  () => util.parseArgs({ args: ['-vn', '3', 'file'], allowPositionals: true, options: { verbose: { type: 'boolean', short: 'v' }, count: { type: 'string', short: 'n' }, mode: { type: 'string', default: 'x' } } }),
  () => util.parseArgs({ args: ['--what'] }),
  () => require('util/types') === util.types,
]);

async function main() {
  const object = { n: 1, add: util.promisify(function (m, done) { done(null, this.n + m, 'dropped'); }) };
  console.log(await countMicrotasks('promisify', object.add(2)));
  await util.promisify(() => { throw new Error('sync'); })().catch((error) => console.log(error.message));
  await countMicrotasks('aborted', util.aborted(AbortSignal.abort(), {}));
  util.callbackify(async (n) => n)(1, (...results) => console.log(results));
  util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
}
main();
