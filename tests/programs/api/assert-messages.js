const assert = require('assert');
const range = (length, change = {}) => Object.assign(Array.from({ length }, (_, n) => n), change);
const throwing = (error) => () => { throw error; };
const cases = [
  () => { assert(1 === 2); },
  () => {
    assert.ok(
      [1, 2].includes(')'),
    );
  },
  () => assert(0, 'mine'),
  () => assert(0, new RangeError('own error')),
  () => assert.ok(),
  () => assert.equal(1, '2'),
  () => assert.notEqual(1, '1'),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual(1),
  () => assert.strictEqual(0, -0),
  () => assert.strictEqual('hello world', 'hello there'),
  () => assert.strictEqual('one\ntwo\nthree four five', 'one\n2\nthree four five'),
  () => assert.strictEqual({ a: 1 }, { a: 1 }),
  () => assert.strictEqual([1], [2]),
  () => assert.strictEqual(null, {}),
  () => assert.strictEqual(new Error('a'), new Error('b')),
  () => assert.notStrictEqual(1, 1),
  () => assert.notStrictEqual('a longer one', 'a longer one'),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual([1], ['1']),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2], c: 'x' }, { a: 1, b: [1, 3, 4] }),
  () => assert.deepStrictEqual(range(20, { 9: 'x' }), range(20)),
  () => assert.deepStrictEqual(range(60, { 0: 'x' }).reverse().map(String), range(60)),
  () => assert.strict.deepEqual(new Map([[1, 2]]), new Map([[1, '2']])),
  () => assert.fail(),
  () => assert.fail('stop'),
  () => assert.ifError(new Error('bad')),
  () => assert.ifError(0),
  () => assert.match('abc', /x/),
  () => assert.match(1, /x/),
  () => assert.doesNotMatch('abc', /b/),
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, 'note'),
  () => assert.throws(throwing(new Error('a')), TypeError),
  () => assert.throws(throwing(new Error('a')), /b/),
  () => assert.throws(throwing(new Error('a')), { name: 'Error', message: /b/ }),
  () => assert.throws(throwing(new Error('a')), { message: /a/, code: 1 }),
  () => assert.throws(throwing(new Error('a')), function check() { return 1; }),
  () => assert.throws(throwing(new Error('a')), 'a'),
  () => assert.throws(throwing(new TypeError('a')), new TypeError('a')),
  () => assert.throws(throwing(5), { a: 1 }),
  () => assert.doesNotThrow(throwing(new Error('a')), 'note'),
  () => assert.doesNotThrow(throwing(new Error('a')), TypeError),
  () => assert.rejects(Promise.resolve()),
  () => assert.rejects(async () => { throw new Error('a'); }, { message: 'a' }),
  () => assert.rejects(() => 1),
  () => assert.doesNotReject(Promise.reject(new Error('a'))),
];

async function main() {
  for (const run of cases) {
    try {
      await run();
      console.log('passed');
    } catch (error) {
      console.log(`--- ${error.name} ${error.code} ${error.operator} ${error.generatedMessage}\n${error.message}`);
    }
  }
  try {
    assert.deepStrictEqual({ a: { b: 1 } }, []);
  } catch (error) {
    console.log(require('util').inspect(error).replace(/\n {4}at .*?( {)?$/gm, '$1'), /at main /.test(error.stack.split('\n    ').find((line) => line.startsWith('at '))));
  }
}
main();
