// @title Starvation
function chain(name, again) {
  let n = 0;
  setTimeout(function ring() {
    console.log(name, n < 10
      ? 'timer got in'
      : 'timer starved');
  }, 25);
  (function link() {
    work(10);
    if (++n < 10) again(link);
  })();
}
function work(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
chain('ticks:', process.nextTick);
setTimeout(function second() {
  chain('immediates:',
    setImmediate);
}, 200);

// @summary A chain of ticks holds off a timer for as long as it lasts. A chain
//   of immediates lets it in.
// @question Each chain lasts 100 ms. In which of them does a 25 ms timer ring
//   before the end?
// @note [run link #2] The tick queue must be empty before the loop may move on,
//   and each link refills it.
// @note [ready ring] The timer is due, but the loop has not even begun its
//   first turn.
// @note [run ring] Only now, after all ten links. An endless chain would starve
//   timers and I/O for good.
// @note [run link #12] A new immediate waits for the next turn, so the loop
//   goes all the way round between links.
// @note [run ring #2] The timer got in at the first gap after it fell due.
// @takeaway To cut long work into slices, yield with setImmediate. Ticks and
//   promises run before the loop moves on, so they yield to nothing.
// @try Pass queueMicrotask in place of process.nextTick. Is it any kinder?
