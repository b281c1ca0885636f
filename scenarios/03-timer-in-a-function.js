// @title A timer inside a function
function waits() {
  console.log('first');
  setTimeout(second, 5000);
  console.log('third');
}
function second() {
  console.log('second');
  stops();
}
function stops() {
  console.log('fourth');
  const end = Date.now() + 5000;
  while (Date.now() < end);
  console.log('fifth');
}
waits();

// @summary A function ends long before its five-second timer. Beside it, a
//   busy-wait that really does stop.
// @question Does 'second' or 'third' print first?
// @note [print third] It is often said that plain JavaScript would stop at the
//   timer. It never does, in any host: the next line just runs.
// @note [sleep] waits() has returned, and the loop is free for these five
//   seconds.
// @note [busy] This is what stopping looks like: stops() stays on the stack for
//   five seconds, and nothing else can run.
// @takeaway A timer never pauses a function. Both halves took five seconds, but
//   only the timer left the loop free meanwhile.
// @try Set a 100 ms timer at the top of stops(), and see when it runs.
