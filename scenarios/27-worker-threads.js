// @title Worker threads
const threads = require('worker_threads');
function work() {
  for (let n = 0; n < 2e8; n++);
}
function setAlarm(name) {
  const due = Date.now() + 50;
  setTimeout(function ring() {
    const late = Date.now() - due;
    console.log(name, late, 'ms late');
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

// @note The same 200 ms of work runs twice. On the main loop it holds up the timer.
// @note A worker thread has a loop and a stack of its own, so the main loop sleeps and the timer is on time.
// @question How late is the timer when the work runs in a worker thread?
