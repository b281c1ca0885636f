// @title The call stack
function times(a, b) {
  return a * b;
}
function square(n) {
  return times(n, n);
}
console.log(square(4));
console.log('done');

// @note A call puts a frame on top of the stack, and a return takes it off.
// @note Only the top frame runs. The others wait at the line of their call.
// @note Nothing is left to wait for, so the event loop never turns.
// @question How many frames are on the stack while a * b is computed?
