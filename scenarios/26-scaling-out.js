// @title Scaling out
const { fork } = require('child_process');
const http = require('http');
const net = require('net');
const ports = [3001, 3002, 3003];
let turn = 0;
function balance(client) {
  const port = ports[turn++ % 3];
  const to =
    net.connect(port, '127.0.0.1');
  client.pipe(to).pipe(client);
}
function serve(req, res) {
  for (let n = 0; n < 1e7; n++);
  res.end();
}
const own = Number(process.argv[2]);
if (own) {
  http.createServer(serve).listen(own);
} else {
  for (const port of ports)
    fork(__filename, [port]);
  net.createServer(balance).listen(3000);
}

// @load GET /one n=18 c=6 port=3001 at=100ms
// @load GET /balanced n=18 c=6 port=3000 at=300ms

// @summary Three separate instances stand behind a load balancer of five lines.
// @question How much faster are three instances behind a balancer than one
//   alone?
// @note [spawn] The instances share nothing, not even a port, so they could as
//   well be on three machines.
// @note [reply /one #18] That was one instance alone: 10 ms of work each makes
//   100 requests a second.
// @note [run balance] The balancer picks the next port and only copies bytes,
//   so one loop is enough for it.
// @takeaway A cluster stops at the cores of one machine. Instances behind a
//   balancer do not, as long as they keep no state of their own.
// @try Put them all on one core: loopscope 26 --cores 1
