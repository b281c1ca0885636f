// @title Cluster to the rescue
const cluster = require('cluster');
const http = require('http');
function countEvens(limit) {
  let evens = 0;
  for (let n = 1; n <= limit; n++)
    if (n % 2 === 0) evens++;
  return evens;
}
function serve(req, res) {
  if (req.url === '/')
    return res.end('hi');
  const n = countEvens(1e9);
  res.end(`${n} evens`);
}
if (cluster.isPrimary) {
  cluster.fork();
  cluster.fork();
} else {
  http.createServer(serve).listen(3000);
}

// @load GET /count at=20ms
// @load GET / n=6 c=2 at=30ms

// @summary The blocking route again, with two workers. Most requests get past
//   it, but not all.
// @question One of two workers is blocked for a second. How many of the next
//   six connections wait for it?
// @note [spawn] A worker is no thread but a whole process, with a loop, a pool
//   and memory of its own.
// @note [reply /] One worker is counting, and the other answers.
// @note [reply / #6] The primary cannot see that a worker is blocked. It had
//   handed that one a connection, which waited the whole second.
// @takeaway A cluster limits the damage of blocking code, but does not cure it.
//   Whoever lands on the blocked worker still waits.
// @try Fork a third worker. Does the unlucky connection go away?
