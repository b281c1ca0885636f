// @title Four slow requests
const http = require('http');
function sleepSync(ms) {
  const cell = new SharedArrayBuffer(4);
  Atomics.wait(new Int32Array(cell), 0, 0, ms);
}
function serve(req, res) {
  if (req.url === '/in-turn') {
    sleepSync(5000);
    res.end();
  } else {
    setTimeout(function reply() {
      res.end();
    }, 5000);
  }
}
http.createServer(serve).listen(3000);

// @load GET /in-turn n=4 c=4
// @load GET /overlapped n=4 c=4 at=21s
// @note A wait that holds the thread makes the others queue: the four end at 5, 10, 15 and 20 s.
// @note A wait that is left to a timer holds nothing, so all four end together at 5 s.
// @question Four requests arrive at once, and each waits five seconds. When is the last one answered?
