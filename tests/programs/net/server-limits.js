// Counting and dropping connections, connecting again, and arguments that are refused.
const { once } = require('events');
const net = require('net');
const { promisify } = require('util');

async function main() {
  const server = net.createServer((socket) => socket.pipe(socket)).listen(0, '127.0.0.1');
  server.maxConnections = 1;
  server.on('drop', (details) => console.log('drop', Object.keys(details)));
  await once(server, 'listening');
  const where = { port: server.address().port, host: '127.0.0.1' };

  const first = net.connect(where).setEncoding('utf8');
  await once(net.connect(where), 'close');
  console.log(await promisify(server.getConnections).call(server));
  for (const [text, encoding] of [['é', 'utf8'], ['6869', 'hex']]) {
    if (first.destroyed) first.connect(where);
    first.end(text, encoding);
    console.log(await once(first, 'data'), first.bytesRead, first.bytesWritten);
    await once(first, 'close');
  }

  server.maxConnections = 5;
  const buffer = Buffer.alloc(4);
  const callback = (length) => console.log('read', buffer.toString('utf8', 0, length));
  await once(net.connect({ ...where, onread: { buffer, callback } }).end('ten bytes!'), 'close');

  const mistakes = [
    () => server.listen(0),
    () => net.connect({}),
    () => net.connect(70000),
    () => net.createServer().listen(-1),
    () => net.createServer().listen({}),
    () => net.createServer(1),
    () => net.Socket().setTimeout(-1),
  ];
  for (const mistake of mistakes) {
    try {
      mistake();
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
  server.close((error) => console.log('closed', error));
  server.close((error) => console.log('closed again', error.code));
}

main();
