// @title CommonJS or ES module
const done = Promise.resolve();
function both(kind) {
  done.then(function then() {
    console.log(kind, 'promise');
  });
  process.nextTick(function tick() {
    console.log(kind, 'tick');
  });
}
both('script:');
// The same, as a module:
globalThis.both = both;
setTimeout(function load() {
  import('data:text/javascript,' +
    'both("module:")');
}, 10);

// @summary The same two lines print in one order from a script, and in the
//   other from an ES module.
// @question Does the tick or the promise come first, and is that so in both?
// @note [run tick] After a CommonJS script, as after any callback, ticks drain
//   before microtasks.
// @note [run both #2] Look at the phase strip: an ES module's body is itself
//   run as a microtask.
// @note [run then #2] The microtask queue drains to its end before ticks get a
//   turn, so the promise wins.
// @takeaway 'nextTick always beats promises' holds only when you are not in a
//   microtask. A module's top level is one, and so is all code after an await.
// @try Run this very file as each: loopscope compare 7
//   --vary module=commonjs,esm
