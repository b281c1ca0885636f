const { show } = require('./support/report');
const cycle = { list: [1, , 3] };
cycle.self = cycle;
const memory = new ArrayBuffer(4);
const error = structuredClone(Object.assign(new RangeError('far', { cause: [1] }), { code: 'X' }));
show([
  () => structuredClone(cycle),
  () => structuredClone([new Date(0), /a/g, new Map([[{}, new Set([1n])]]), Object('s'), -0]),
  () => structuredClone(new (class Point { x = 1; get y() { return 2; } [Symbol()] = 3; })()),
  () => structuredClone({ get a() { return 1; }, ['__proto__']: 2 }),
  () => structuredClone(Buffer.alloc(2)),
  () => structuredClone([new Uint8Array(memory, 1, 2), new DataView(memory)]).map((view, _, [one]) => [view.byteOffset, view.buffer === one.buffer]),
  () => [structuredClone(memory, { transfer: [memory] }).byteLength, memory.byteLength],
  () => [error instanceof RangeError, error.message, error.cause, error.code, error.stack.split('\n')[0]],
  () => structuredClone({ method() {} }),
  () => structuredClone(Symbol('s')),
  () => structuredClone([new WeakMap()]),
  () => structuredClone(Promise.resolve()),
  () => structuredClone(new Proxy({}, {})),
  () => structuredClone(1, { transfer: [{}] }),
  () => structuredClone(),
]);
