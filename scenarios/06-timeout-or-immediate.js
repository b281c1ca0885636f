// @title Timeout or immediate?
const fs = require('fs');
const say = console.log;
function both(where) {
  setTimeout(function timer() {
    say(where, 'timeout');
  }, 0);
  setImmediate(function imm() {
    say(where, 'immediate');
  });
}
function inIo() {
  both('in I/O:');
}
both('top level:');
setTimeout(function later() {
  fs.stat(__filename, inIo);
}, 100);

// @summary At top level a 0 ms timer races an immediate. Inside an I/O callback
//   the order is fixed.
// @question In which of the two places is the order certain?
// @note [race] Whether that millisecond has passed when the loop first looks is
//   up to the machine. Real Node prints both orders.
// @note [run inIo] This callback runs in poll, and the phase after poll is
//   check.
// @note [run imm #2] So here the immediate always wins. The timer has to
//   wait for the next turn.
// @takeaway At top level either may be first, so rely on neither. From an I/O
//   callback, setImmediate always runs before any timer.
// @try Take the other side of the race: loopscope 6 --flip 1
