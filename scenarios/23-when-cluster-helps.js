// @title When cluster helps
const cluster = require('cluster');
const http = require('http');
function work(ms) {
  for (let n = 0; n < ms * 1e6; n++);
}
function serve(req, res) {
  if (req.url === '/wait')
    return setTimeout(() => res.end(), 100);
  work(5);
  res.end();
}
const workers = Number(process.argv[2] ?? 4);
if (cluster.isPrimary) {
  for (let n = 0; n < workers; n++)
    cluster.fork();
} else {
  http.createServer(serve).listen(3000);
}

// @load GET /cpu n=48 c=16 at=50ms
// @load GET /wait n=48 c=16 at=400ms
// @note Work for the CPU queues up, so latency grows in step with the load. Four workers on four cores cut it to a quarter, and eight do no better.
// @note Waits overlap in one loop already, so more workers do nothing for /wait.
// @note The number of workers is an argument: loopscope FILE -- 1
// @question Which route gets faster with more workers, and where does the gain stop?
