// @title bcrypt, sync and async
const http = require('http');
const bcrypt = require('bcrypt');
const saved = bcrypt.hashSync('secret', 10);
async function logIn(req, res) {
  const ok = req.url === '/sync'
    ? bcrypt.compareSync('secret', saved)
    : await bcrypt.compare('secret', saved);
  res.end(ok ? 'welcome' : 'go away');
}
http.createServer(logIn).listen(3000);

// @load GET /sync n=20 c=10
// @load GET /async n=20 c=10 at=1100ms
// @note Checking a password means hashing it again, which at cost 10 takes 51 ms of a core wherever it runs.
// @note The async form is faster only because the pool has more cores to use. With --cores 1 it gains nothing but a free loop.
// @note For a longer run, add --load 'GET /async n=500 c=10'.
// @question With four pool threads and four cores, how many times faster is the async route?
