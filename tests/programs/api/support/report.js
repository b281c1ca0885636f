// Prints what each case returns or throws.
function show(cases) {
  for (const run of cases) {
    let result;
    try {
      result = run();
    } catch (error) {
      result = `${error.name} ${error.code} ${error.message}`;
    }
    console.log('%s ->', String(run).slice(6), result);
  }
}

// Prints how many microtasks pass before a promise settles.
function countMicrotasks(label, promise) {
  let count = 0;
  let isSettled = false;
  const settle = () => {
    isSettled = true;
    console.log(label, count);
  };
  promise.then(settle, settle);
  (function spin() {
    if (!isSettled && ++count < 50) queueMicrotask(spin);
  })();
  return promise.catch(() => {});
}

module.exports = { show, countMicrotasks };
