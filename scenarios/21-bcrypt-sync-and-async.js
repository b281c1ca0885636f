// @title bcrypt, sync and async
const http = require('http');
// On Node: npm install bcrypt
const bcrypt = require('bcrypt');
const saved =
  bcrypt.hashSync('secret', 10);
async function logIn(req, res) {
  const ok = req.url === '/sync'
    ? bcrypt.compareSync('secret', saved)
    : await bcrypt.compare('secret', saved);
  res.end(ok ? 'welcome' : 'go away');
}
http.createServer(logIn).listen(3000);

// @load GET /sync n=20 c=10
// @load GET /async n=20 c=10 at=1100ms

// @summary Password checks, ten at a time: on the loop's own thread, and on the
//   pool.
// @question With four pool threads and four cores, how many times faster is the
//   async route?
// @note [busy] bcrypt hashes, and cannot decrypt. Cost 10 means 2^10 rounds,
//   about 50 ms of a core wherever it runs.
// @note [reply /sync #20] One core did all twenty, and the loop was blocked
//   throughout.
// @note [job #5] Four checks run on four cores, and the rest queue. The loop is
//   free.
// @takeaway Async is faster only by using more cores: at most min(pool, cores)
//   times. The sure gain is a loop that still answers.
// @try Run loopscope compare 21 --vary cores=1,2,4,8, or send all 500:
//   loopscope 21 --load 'GET /async n=500 c=10'
