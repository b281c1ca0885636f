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
    setTimeout(() => socket.write(bytes), 500);
  });
}
http.createServer(request)
  .listen({ port: 3000, backlog: 1000 });
net.createServer(database).listen(5432);
const db = net.connect(5432, '127.0.0.1');
db.on('data', reply);

// @load GET /early n=1000 c=1000
// @load GET /late n=100 c=100 at=500ms
// @note A thousand connections are open at once and no pool thread is used. The kernel watches them all, and poll asks which have news.
// @note A new request and an old reply are both just bytes on a socket. They run in the order in which they arrived.
// @question How many threads does it take to keep a thousand requests waiting?
