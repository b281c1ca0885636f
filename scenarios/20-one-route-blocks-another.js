// @title One route blocks another
const http = require('http');
function countEvens(limit) {
  let evens = 0;
  for (let n = 1; n <= limit; n++)
    if (n % 2 === 0) evens++;
  return evens;
}
function serve(req, res) {
  if (req.url === '/') return res.end('hi');
  const limit = Number(req.url.slice(1));
  res.end(`${countEvens(limit)} evens`);
}
http.createServer(serve).listen(3000);

// @load GET /200000
// @load GET /
// @load GET /1000000000 at=10ms
// @load GET / at=11ms
// @note The route / does no work, but it has to wait for the thread.
// @note Counting to 200,000 holds it up for under a millisecond, and counting to a billion for a whole second.
// @question How long does / take while another request counts to a billion?
