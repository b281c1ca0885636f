// @title Messages, not memory
const cluster = require('cluster');
let counter = 0;
function primary() {
  for (const amount of [1, 10]) {
    const worker = cluster.fork();
    worker.on('message', function heard(n) {
      console.log('a worker has', n);
      console.log('the primary has', counter);
      worker.disconnect();
    });
    worker.send(amount);
  }
}
function add(amount) {
  counter += amount;
  process.send(counter);
}
if (cluster.isPrimary) primary();
else process.on('message', add);

// @note Every process runs the whole file, so there are three counters, and nobody can touch another's.
// @note A message is a copy. It travels as bytes, and is delivered in the other loop's poll phase.
// @question One worker adds 1 and the other 10. What is the primary's counter then?
