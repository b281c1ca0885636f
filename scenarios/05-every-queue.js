// @title Every queue once
const fs = require('fs');
const say = console.log;
const { port1 } = new MessageChannel();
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
function tick() { say('  nextTick'); }
function micro() { say('  microtask'); }

// @note The loop visits timers, poll, check and close, in that order, on every turn.
// @note nextTick and microtasks are no phases: they drain after every callback, ticks first.
// @question close() is registered before micro() and tick(). When does it run?
