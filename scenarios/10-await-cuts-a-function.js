// @title await cuts a function
const db = (ms) =>
  new Promise((answer) => {
    setTimeout(answer, ms);
  });
async function handle(name) {
  console.log(name, 'piece 1');
  await db(100);
  console.log(name, 'piece 2');
  await db(100);
  console.log(name, 'piece 3');
}
const one = Promise.resolve(1);
const slow = async () => one;
const fast = async () => 1;
function compare() {
  slow().then(function late() {
    console.log('a promise');
  });
  fast().then(function early() {
    console.log('a value');
  });
}
handle('A');
handle('B').then(compare);

// @summary An async function runs in pieces, and other code runs between them.
// @question Two requests have three pieces each. In which order do the six run?
// @note [print A piece 1] async does not mean 'later'. Up to its first await,
//   the function runs at once, on its caller's stack.
// @note [await handle] await cuts here. The frame leaves the stack, and the
//   rest waits for the promise.
// @note [run handle #3] The rest resumes as a microtask. B has run in the
//   meantime, and could have changed anything that they share.
// @note [return slow] Returning a promise costs two more jobs: one to subscribe
//   to it, and one to pass its value on.
// @note [run early] So fast() overtakes slow(), though both had their value
//   from the start.
// @takeaway Nothing interrupts a piece, but anything may happen between two.
//   One thread does not rule out races: check shared state again after an
//   await.
// @try Let A wait 300 ms each time, and predict the new order.
