// @title setTimeout ordering
const a = () => console.log('a');
const b = () => console.log('b');
const c = () => console.log('c');
const end = Date.now() + 500;
setTimeout(c, 600);
setTimeout(a, 10);
setTimeout(b, 10);
while (Date.now() < end);
console.log('free at last');

// @summary A delay is a minimum: a timer that is due still has to wait for the
//   stack to empty.
// @question At what time does a() run?
// @note [ready a] a() and b() are due, but nothing interrupts running code.
//   They can only queue.
// @note [run a] Due at 10 ms, and run only after 500. Timers with equal delays
//   keep the order in which they were set.
// @note [run c] c() was set first and runs last: its deadline counts, not its
//   place in the file.
// @takeaway setTimeout promises 'not before', never 'at'. A timer is as late as
//   the longest code in front of it.
// @try Block for 700 ms, so that all three are overdue. Which runs first?
