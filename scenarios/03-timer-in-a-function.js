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

// @note waits() returns long before its timer is due. A timer never pauses a function.
// @note stops() really does stop: its frame stays on the stack for five seconds.
// @note Both take five seconds, but only the first leaves the loop free meanwhile.
// @question Does 'second' or 'third' print first?
