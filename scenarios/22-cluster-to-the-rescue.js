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
  if (req.url === '/') return res.end('hi');
  res.end(`${countEvens(1e9)} evens`);
}
if (cluster.isPrimary) {
  cluster.fork();
  cluster.fork();
} else {
  http.createServer(serve).listen(3000);
}

// @load GET /count at=20ms
// @load GET / n=6 c=2 at=30ms
// @note Each worker is a process with a loop of its own, so one can answer while the other counts.
// @note The primary cannot see that a worker is blocked. It hands that worker one more connection, and no others until it has answered.
// @question One of two workers is blocked for a second. How many of the next six connections wait for it?
