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

// @note A delay is a minimum. a and b are due at 10 ms, but nothing interrupts running code.
// @note Timers with equal delays keep the order in which they were set.
// @note c was set first and runs last: its deadline counts, not its place in the file.
// @question At what time does a() run?
