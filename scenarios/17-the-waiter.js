// @title The waiter
const http = require('http');
const net = require('net');
const threads = require('worker_threads');
function hold(ms) {
  const cell = new SharedArrayBuffer(4);
  Atomics.wait(new Int32Array(cell),
    0, 0, ms);
}
const waiting = [];
let db;
function serve(req, res) {
  hold(10); // stands for the work
  if (req.url === '/blocking') {
    hold(90); // stand and wait
    return res.end();
  }
  waiting.push(res);
  db.write('?');
}
function answered(bytes) {
  for (const byte of bytes)
    waiting.shift().end();
}
function open() {
  db = net.connect(5432, '127.0.0.1');
  db.setNoDelay().on('data', answered);
  http.createServer(serve).listen(3000);
}
function database(socket) {
  socket.on('data', function query(bytes) {
    setTimeout(
      () => socket.write(bytes), 90);
  });
}
if (threads.isMainThread)
  new threads.Worker(__filename)
    .on('message', open);
else
  net.createServer({ noDelay: true },
    database)
    .listen(5432, function ready() {
      threads.parentPort.postMessage('up');
    });

// @load GET /blocking n=10 c=10 port=3000
// @load GET /free n=300 c=10 port=3000 at=1100ms

// @summary Each request is 10 ms of work and 90 ms at the database. One waiter
//   stands and waits; the other does not.
// @question How many requests a second can one thread serve if it never stands
//   and waits?
// @note [serve /blocking] This waiter stands at the kitchen door until the dish
//   is ready. Nine guests wait to order.
// @note [reply /blocking #10] Ten requests took a second, and nine tenths of it
//   was standing still.
// @note [serve /free #2] This one has passed the first order on, and takes the
//   next at once.
// @note [run answered] The database never sees a callback. It sends bytes, and
//   they arrive in poll. Its thread here stands for another machine.
// @takeaway Not blocking makes no request faster: each still takes 100 ms. It
//   frees the 90 ms for others, so 10 requests a second become 100.
// @try Make the request's own work 50 ms. What is the limit now?
