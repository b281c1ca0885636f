const assert = require('assert');
const cycle = () => { const object = {}; return Object.assign(object, { self: object }); };
const key = Symbol('key');
const makers = [
  () => 0, () => -0, () => '0', () => NaN, () => null, () => undefined, () => ({}), () => Object.create(null),
  () => [], () => [,], () => [undefined], () => [0], () => ['0'], () => ({ 0: 0 }), () => ({ [key]: 1 }),
  () => new (class Point {})(), () => Object(0), () => Object(1), () => new Date(0), () => new Date(1), () => /a/, () => /a/g,
  () => new Error('a'), () => new Error('b'), () => new TypeError('a'), () => new Error('a', { cause: 1 }),
  () => new Set([1, {}]), () => new Set([{}, '1']), () => new Set([{}, {}]), () => new Map([[{}, 1]]), () => new Map([[{}, '1']]),
  () => Uint8Array.of(0), () => Buffer.of(0), () => Float64Array.of(0), () => Float64Array.of(-0), () => new ArrayBuffer(1),
  () => new ArrayBuffer(2), () => new URL('http://a'), () => new URL('http://b'), cycle, () => ({ self: cycle() }), () => new WeakSet(),
];
const holds = (check, left, right) => {
  try {
    check(left(), right(), 'differs');
    return true;
  } catch {
    return false;
  }
};
// One row for each value: S where it equals another strictly, l where only loosely.
for (const left of makers) {
  const mark = (right) => holds(assert.deepStrictEqual, left, right) ? 'S' : holds(assert.deepEqual, left, right) ? 'l' : '.';
  console.log(makers.map(mark).join(''), String(left).slice(6));
}
