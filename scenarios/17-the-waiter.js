// @title The waiter
const http = require('http');
const net = require('net');
const threads = require('worker_threads');
function hold(ms) {
  const cell = new SharedArrayBuffer(4);
  Atomics.wait(new Int32Array(cell), 0, 0, ms);
}
const waiting = [];
let db;
function serve(req, res) {
  hold(10); // stands for the work
  if (req.url === '/blocking') {
    hold(90); // stand by for the answer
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
    setTimeout(() => socket.write(bytes), 90);
  });
}
if (threads.isMainThread)
  new threads.Worker(__filename)
    .on('message', open);
else
  net.createServer({ noDelay: true }, database)
    .listen(5432, function ready() {
      threads.parentPort.postMessage('up');
    });

// @load GET /blocking n=10 c=10 port=3000
// @load GET /free n=300 c=10 port=3000 at=1100ms
// @note A request is 10 ms of work and 90 ms of waiting for the database. A waiter who stands at the kitchen door serves 10 a second.
// @note One who takes other orders meanwhile serves 100 a second, though each request still takes 100 ms.
// @note The database has a thread of its own, in place of another machine. Its answers are bytes on a socket, and arrive in poll.
// @question How many requests a second can one thread serve if it never stands and waits?
