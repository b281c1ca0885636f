// An error's own properties, and the three controls that V8 puts on Error.
const frames = ({ stack }) => stack.split('\n').slice(1).map((line) => line.trim().split(' ')[1]);
const caught = (work) => { try { work(); } catch (error) { return error; } };

console.log(Object.getOwnPropertyNames(new Error('x', { cause: 1 })));
console.log(Object.getOwnPropertyNames(caught(() => null.x)).sort(), Object.keys(caught(() => null.x)));
console.log(caught(() => null.x).constructor === TypeError, Object.getPrototypeOf(TypeError) === Error);
console.log(Error.stackTraceLimit, Error.length, AggregateError.length, `${RangeError}`);

function inner(boundary) {
  const target = { name: 'Note', message: 'hello' };
  Error.captureStackTrace(target, boundary);
  return target;
}
function outer(boundary) { return inner(boundary); }
console.log(outer().stack.split('\n')[0], frames(outer()).slice(0, 2), frames(outer(inner))[0]);

function dive(depth) { return depth === 0 ? new Error('deep') : dive(depth - 1); }
for (const limit of [10, 0, 2, 80]) {
  Error.stackTraceLimit = limit;
  console.log(limit, frames(dive(100)).length);
}
Error.stackTraceLimit = 10;

Error.prepareStackTrace = (error, sites) => sites;
const [site] = outer().stack;
Error.prepareStackTrace = undefined;
console.log(site.getFunctionName(), site.getFileName() === __filename, site.getLineNumber(), site.getColumnNumber());
console.log(site.isToplevel(), site.isConstructor(), site.isEval(), site.isNative());

const error = new Error('first');
const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(error));
console.log(copy.stack === error.stack);
error.stack = 'replaced';
console.log(error.stack, Object.freeze(new Error('frozen')).stack.split('\n')[0]);
console.log(caught(function again() { again(); }).message);
require('assert').throws(() => null.x, { message: "Cannot read properties of null (reading 'x')" });
