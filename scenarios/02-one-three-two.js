// @title 1, 3, 2
function two() {
  console.log(2);
}
console.log(1);
setTimeout(two, 1000);
console.log(3);

// @summary A timer does not pause the program. The stack empties, and the loop
//   sleeps until the timer is due.
// @question In which order do the numbers print?
// @note [wait two] setTimeout only files two() away, and returns at once. No
//   browser or timer thread is involved.
// @note [sleep] Nothing keeps checking the stack or the clock. The loop sleeps
//   in the kernel, and the timer is that sleep's timeout.
// @note [run two] A callback starts only on an empty stack, so 3 had to print
//   first.
// @takeaway Scheduling is not running. The rest of the script goes first, and
//   the callback runs later, from the loop.
// @try Change 1000 to 0. Does 2 come before 3 now?
