// @title One route blocks another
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
  const limit = +req.url.slice(1);
  const n = countEvens(limit);
  res.end(`${n} evens`);
}
http.createServer(serve).listen(3000);

// @load GET /200000
// @load GET /
// @load GET /1000000000 at=10ms
// @load GET / at=11ms

// @summary One route counts even numbers, and the route / has to wait for it.
// @question How long does / take while another request counts to a billion?
// @note [reply /] Counting to 200,000 does block, but for under a millisecond.
//   Nobody would notice.
// @note [serve /1000000000] Now a billion. The next request for / will arrive
//   in a moment, and nothing will read it.
// @note [reply / #2] / did no work at all, and took a whole second.
// @takeaway A route is only as quick as the slowest code on its loop. One long
//   callback is added to the latency of everyone who is waiting.
// @try Make countEvens() async, and await it. Does that help /?
