// @title 1, 3, 2
function two() {
  console.log(2);
}
console.log(1);
setTimeout(two, 1000);
console.log(3);

// @note setTimeout only files the callback away, and returns at once.
// @note With the stack empty, the loop sleeps in poll until the timer is due.
// @note No thread counts the second down: it is the timeout of that sleep.
// @question In which order do the numbers print?
