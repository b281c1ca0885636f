// @title Messages, not memory
const cluster = require('cluster');
let counter = 0;
function primary() {
  for (const amount of [1, 10]) {
    const worker = cluster.fork();
    worker.on('message', heard);
    worker.send(amount);
  }
}
function heard(n) {
  console.log('a worker has', n);
  console.log('the primary has',
    counter);
  this.disconnect();
}
function add(amount) {
  counter += amount;
  process.send(counter);
}
if (cluster.isPrimary) primary();
else process.on('message', add);

// @summary The primary and its workers message each other, and each has a
//   counter of its own.
// @question One worker adds 1 and the other 10. What is the primary's counter
//   then?
// @note [spawn] Every process runs the whole file, so there will be three
//   variables called counter.
// @note [run add] A message is a copy. It travels as bytes, and is delivered in
//   the other loop's poll phase.
// @note [print the primary] Nobody can touch another's counter, so this one is
//   still 0.
// @takeaway Workers share no memory. A cache, a session or a count that all
//   must see belongs in one process, or in a database.
// @try Add n to the counter in heard(), so that the primary keeps the total.
