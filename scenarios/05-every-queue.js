// @title Every queue once
const fs = require('fs');
const say = console.log;
const { port1 } =
  new MessageChannel();
setTimeout(function timer() {
  say('timers');
}, 0);
fs.stat('.', function io() {
  say('poll');
  port1.close();
});
setImmediate(function check() {
  say('check');
  process.nextTick(tick);
  queueMicrotask(micro);
});
port1.on('close', function close() {
  say('close');
});
queueMicrotask(micro);
process.nextTick(tick);
say('main');
function tick() {
  say('  nextTick');
}
function micro() {
  say('  microtask');
}

// @summary One callback in each queue: nextTick, microtask, timers, poll, check
//   and close.
// @question close() is registered before micro() and tick(). When does it run?
// @note [run tick] nextTick and microtasks are no phases of the loop. They
//   drain whenever the stack empties, ticks first.
// @note [run timer] Now the loop turns. It visits timers, poll, check and close
//   in that order, every time.
// @note [run io] Results of I/O run in poll. The pending phase, often drawn as
//   'I/O callbacks', has none of them.
// @note [run tick #2] Here they are again, in the middle of a turn: the two
//   queues drain after every callback.
// @note [run close] Close callbacks end the turn.
// @takeaway There are not seven queues in a row. The loop goes round its
//   phases, and after each callback come all ticks, then all microtasks.
// @try Queue a nextTick inside micro(). Does it run before or after the next
//   phase?
