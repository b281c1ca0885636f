// 100 Continue, an upgrade, a tunnel, and a server that does not speak HTTP properly.
const { once } = require('events');
const http = require('http');
const net = require('net');
const { text } = require('stream/consumers');

const server = http.createServer();
server.on('checkContinue', (req, res) => {
  res.writeContinue();
  req.pipe(res);
});
for (const [event, reply] of [
  ['upgrade', '101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo'],
  ['connect', '200 Connected'],
]) {
  server.on(event, (req, socket, head) => {
    console.log('server', event, req.url, head.length);
    socket.write(`HTTP/1.1 ${reply}\r\n\r\nhello`);
    socket.pipe(socket);
  });
}

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const to = { host: '127.0.0.1', port: server.address().port };
  const upload = http.request({ ...to, method: 'PUT', headers: { Expect: '100-continue' } });
  upload.on('information', ({ statusCode }) => console.log('information', statusCode));
  upload.on('continue', () => upload.end('x'.repeat(500_000)));
  console.log((await text((await once(upload, 'response'))[0])).length);

  for (const [event, options] of [
    ['upgrade', { headers: { Connection: 'upgrade', Upgrade: 'echo' } }],
    ['connect', { method: 'CONNECT', path: 'place:80' }],
  ]) {
    const [res, socket, head] = await once(http.request({ ...to, ...options }).end(), event);
    console.log('client', res.statusCode, `${head}`, await text(socket.end('echoed')));
  }
  server.close();

  for (const reply of ['HTTP/1.0 200 OK\r\n\r\nuntil the end', 'garbage', '']) {
    const raw = net.createServer((socket) => socket.once('data', () => socket.end(reply)));
    await once(raw.listen(0, '127.0.0.1'), 'listening');
    await once(http.get({ host: '127.0.0.1', port: raw.address().port }), 'response')
      .then(([res]) => text(res))
      .then(console.log, (error) => console.log(error.code));
    raw.close();
  }
}
main();
