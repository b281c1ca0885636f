// @title When cluster helps
const cluster = require('cluster');
const http = require('http');
function work(ms) {
  for (let n = 0; n < ms * 1e6; n++);
}
function serve(req, res) {
  if (req.url === '/wait')
    return setTimeout(
      () => res.end(), 100);
  work(5);
  res.end();
}
const workers =
  Number(process.argv[2] ?? 4);
if (cluster.isPrimary) {
  for (let n = 0; n < workers; n++)
    cluster.fork();
} else {
  http.createServer(serve).listen(3000);
}

// @load GET /cpu n=48 c=16 at=50ms
// @load GET /wait n=48 c=16 at=400ms

// @summary Four workers under two loads: one that needs the CPU, and one that
//   only waits.
// @question Which route gets faster with more workers, and where does the gain
//   stop?
// @note [serve /cpu] Work for the CPU queues up. Latency grows in step with the
//   load: linearly, not exponentially.
// @note [reply /cpu #48] Four workers on four cores cut that latency to a
//   quarter. Eight would do no better.
// @note [reply /wait #48] Waits overlap in one loop already, so every /wait
//   takes 100 ms with any number of workers.
// @takeaway Workers divide CPU time by min(workers, cores). For a server that
//   mostly waits, they add next to nothing.
// @try Set 1, 2, 4 and 8 workers side by side: loopscope compare 23
//   --vary arg=1,2,4,8
