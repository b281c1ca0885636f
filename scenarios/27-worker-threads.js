// @title Worker threads
const threads = require('worker_threads');
function work() {
  for (let n = 0; n < 2e8; n++);
}
function setAlarm(name) {
  const due = Date.now() + 50;
  setTimeout(function ring() {
    const late = Date.now() - due;
    console.log(name, late,
      'ms late');
  }, 50);
}
function inThread() {
  setAlarm('in a thread:');
  new threads.Worker(__filename);
}
if (threads.isMainThread) {
  setAlarm('on the loop:');
  setTimeout(inThread, 300);
}
work();

// @summary The same 200 ms of work runs twice: on the main loop, and in a
//   worker thread.
// @question How late is the timer when the work runs in a worker thread?
// @note [ready ring] The timer is due, but work() has the main thread.
// @note [spawn] A worker thread has a loop and a stack of its own, in the same
//   process.
// @note [run ring #2] The worker is still busy, while the main loop slept and
//   woke on time.
// @takeaway JavaScript can run in parallel, one loop to a thread. Move long CPU
//   work to a worker; I/O gains nothing from one.
// @try Give it a single core, and see whether the timer is still on time:
//   loopscope 27 --cores 1
