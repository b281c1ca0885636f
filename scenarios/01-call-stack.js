// @title The call stack
function times(a, b) {
  return a * b;
}
function square(n) {
  return times(n, n);
}
console.log(square(4));
console.log('done');

// @summary Calls pile up on a stack, and only the top one runs.
// @question How many frames are on the stack while a * b is computed?
// @note [run square] A call puts a frame on top of the stack. The caller waits
//   at the line of its call.
// @note [line 3] Three frames: the file's top level, square() and times(). Only
//   the top one runs.
// @note [return times] A return takes the frame off, and the one below goes on
//   where it waited.
// @takeaway JavaScript does one thing at a time, and the stack says what. With
//   nothing to wait for, the event loop never turns.
// @try Make times() call square(), and watch the stack overflow.
