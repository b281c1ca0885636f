// What a server puts on the wire for each kind of response.
const http = require('http');
const net = require('net');

const routes = {
  '/plain': (res) => res.end('héllo'),
  '/buffer': (res) => res.end(Buffer.from('bytes')),
  '/hex': (res) => res.end('6869', 'hex'),
  '/empty': (res) => res.end(),
  '/pieces': (res) => (res.write('ab'), res.write(''), res.end(Buffer.from('cd'))),
  '/head-first': (res) => res.writeHead(201, 'Made', { B: [1, 2], a: 'x' }).end('ok'),
  '/merged': (res) => res.setHeader('A', 1).setHeader('B', 2).writeHead(200, { a: 3 }).end(),
  '/list': (res) => res.writeHead(299, ['A', '1', 'A', '2', 'Content-Length', '0']).end(),
  '/204': (res) => res.writeHead(204).end('dropped'),
  '/304': (res) => res.writeHead(304, { 'Transfer-Encoding': 'chunked' }).end(),
  '/hints': (res) => (res.writeEarlyHints({ link: '</a.css>; rel=preload' }), res.end()),
  '/trailer'(res) {
    res.setHeader('Trailer', 'Sum').addTrailers({ Sum: 7 });
    res.end('x');
  },
  '/removed'(res) {
    for (const name of ['date', 'connection', 'content-length']) res.removeHeader(name);
    res.end('x');
  },
  '/slow': (res) => setTimeout(() => res.end('slow'), 20),
};
const server = http.createServer((req, res) => routes[req.url](res));

function send(text) {
  return new Promise((resolve) => {
    const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write(text));
    let reply = '';
    socket.setEncoding('utf8').on('data', (piece) => (reply += piece));
    socket.on('close', () => {
      console.log(JSON.stringify(reply.replace(/\w+, \d\d \w+ \d{4} [\d:]{8} GMT/g, 'DATE')));
      resolve();
    });
  });
}

const ask = (line, more = '') => `${line} HTTP/1.1\r\nHost: h\r\n${more}\r\n`;
const CLOSE = 'Connection: close\r\n';

server.listen(0, '127.0.0.1', async () => {
  for (const path of Object.keys(routes)) await send(ask(`GET ${path}`, CLOSE));
  await send(ask('GET /slow') + ask('HEAD /plain') + ask('GET /pieces') + ask('GET /empty', CLOSE));
  await send('GET /pieces HTTP/1.0\r\n\r\n');
  await send('GET /plain HTTP/1.0\r\nConnection: keep-alive\r\n\r\n');
  await send('GET /plain HTTP/1.1\r\n\r\n');
  await send(ask('GET /plain', `Expect: 100-continue\r\n${CLOSE}`));
  await send(ask('GET /plain', `Expect: miracles\r\n${CLOSE}`));
  await send(ask('GET /plain', 'Upgrade: ws\r\nConnection: upgrade, close\r\n'));
  await send('NONSENSE\r\n\r\n');
  await send(ask('GET /plain', `Big: ${'x'.repeat(17000)}\r\n`));
  await send(ask('POST /slow', 'Transfer-Encoding: chunked\r\n') + 'zz\r\n');
  server.maxRequestsPerSocket = 2;
  await send(ask('GET /empty') + ask('GET /empty') + ask('GET /empty', CLOSE));
  server.close();
});
