// @title Four slow requests
const http = require('http');
function sleepSync(ms) {
  const cell = new SharedArrayBuffer(4);
  Atomics.wait(new Int32Array(cell),
    0, 0, ms);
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

// @summary Four requests each wait five seconds: in turn, and then overlapped.
// @question Four requests arrive at once, and each waits five seconds. When is
//   the last one answered?
// @note [run sleepSync] This wait holds the thread. The other three requests
//   lie unread in the kernel's buffers.
// @note [reply /in-turn #4] They ended at 5, 10, 15 and 20 s.
// @note [wait reply #4] A wait that is left to a timer holds nothing, so all
//   four are waiting at once.
// @note [reply /overlapped #4] All four end at 5 s. The 9 s that is often
//   quoted assumes a second of CPU work for each.
// @takeaway Waits overlap and work adds up: N requests take one wait, plus N
//   times the work of one.
// @try Call sleepSync(1000) before the setTimeout, and get those 9 s.
