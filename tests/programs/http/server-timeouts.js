// A server hangs up on clients that are too slow, or idle for too long.
const { once } = require('events');
const http = require('http');
const net = require('net');
const { text } = require('stream/consumers');

const options = {
  headersTimeout: 200,
  requestTimeout: 400,
  keepAliveTimeout: 100,
  connectionsCheckingInterval: 50,
};
const server = http.createServer(options, (req, res) => {
  if (req.url === '/slow') res.setTimeout(50, () => res.writeHead(503).end());
  else req.resume().on('end', () => res.end());
});

async function send(request) {
  const start = Date.now();
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.write(request);
  const reply = await text(socket);
  console.log(reply.split('\r\n')[0], 'after about', Math.floor((Date.now() - start) / 200) * 200);
}

once(server.listen(0, '127.0.0.1'), 'listening').then(async () => {
  await send('');
  await send('GET / HTTP/1.1\r\nHo');
  await send('PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 5\r\n\r\nab');
  await send('GET / HTTP/1.1\r\nHost: h\r\n\r\n');
  await send('GET /slow HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n');
  server.on('clientError', (error, socket) => socket.end(error.code));
  await send('GET / HTTP/1.1\r\nHost h\r\n\r\n');
  server.close();
});
