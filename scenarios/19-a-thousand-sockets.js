// @title A thousand sockets
const http = require('http');
const net = require('net');
const waiting = [];
function request(req, res) {
  waiting.push(res);
  db.write('?');
}
function reply(bytes) {
  for (const byte of bytes)
    waiting.shift().end();
}
function database(socket) {
  socket.on('data', function query(bytes) {
    setTimeout(
      () => socket.write(bytes), 500);
  });
}
http.createServer(request)
  .listen({ port: 3000, backlog: 1000 });
net.createServer(database).listen(5432);
const db = net.connect(5432, '127.0.0.1');
db.on('data', reply);

// @load GET /early n=1000 c=1000
// @load GET /late n=100 c=100 at=500ms

// @summary A thousand requests wait for a database at once, on one thread and
//   with an idle pool.
// @question How many threads does it take to keep a thousand requests waiting?
// @note [run request] The query is written to a socket. No pool thread carries
//   it, and none waits for the answer.
// @note [run request #1000] A thousand connections are open, and there is no
//   threadpool pane: it was never used. The kernel watches them all.
// @note [run reply] An old reply and a new request are both just bytes on a
//   socket. Neither has priority: they run as they arrived.
// @takeaway Sockets need no threads. Poll asks the kernel which of them have
//   news, and one thread reads those.
// @try Starve the pool, and see that nothing changes: loopscope 19 --pool 1
