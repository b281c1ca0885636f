// @title Errors and exits
process.on('unhandledRejection',
  function report(error) {
    console.log('lost:',
      error.message);
  });
async function fails() {
  throw new Error('boom');
}
async function hangs() {
  await new Promise(() => {});
  console.log('never printed');
}
try {
  fails();
} catch {
  console.log('never caught');
}
hangs();
setTimeout(function last() {
  console.log('last timer');
}, 1000);
setInterval(function beat() {
  console.log('beat');
}, 600).unref();

// @summary A rejection that nobody handles, a promise that never settles, and
//   what keeps a process alive.
// @question One function waits for ever, and an interval never stops. Does the
//   process end?
// @note [return fails] An async function never throws to its caller. It rejects
//   its promise, and without await the try sees nothing.
// @note [await hangs] Nobody can settle this promise. It is only an object in
//   memory, and keeps nothing alive.
// @note [run report] The microtasks have drained, and the rejection has no
//   handler. Without this listener, Node would exit with code 1.
// @note [run beat] unref() means: run while something else keeps the process
//   alive. See 'alive' at the top.
// @takeaway Timers, sockets and pool jobs keep a process alive; promises do
//   not. It exits with 0, in silence, while hangs() still waits.
// @try Remove the unhandledRejection listener. Then put it back, and remove
//   unref().
