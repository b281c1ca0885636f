// Every event of both ends, against the turns of the loop, with and without allowHalfOpen.
const net = require('net');

function watch(name, socket) {
  for (const event of ['connect', 'data', 'end', 'finish', 'error', 'close']) {
    socket.on(event, (value = '') => {
      console.log(name, event, `${value.code ?? value}`, socket.readyState);
      setImmediate(() => console.log('  check after', name, event));
    });
  }
  return socket;
}

function converse(allowHalfOpen, next) {
  const server = net.createServer({ allowHalfOpen }, (socket) => {
    watch('server', socket).on('end', () => {
      setImmediate(() => socket.end('goodbye', (error) => console.log('ended', error?.code)));
    });
    server.close(next);
  });
  server.listen(0, '127.0.0.1', () => {
    const client = watch('client', net.connect(server.address().port, '127.0.0.1'));
    client.write('hel', () => console.log('written'));
    client.end('lo');
    console.log(client.readyState, client.pending, client.bytesWritten);
  });
}

converse(true, () => setTimeout(converse, 30, false));
