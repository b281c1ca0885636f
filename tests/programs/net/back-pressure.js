// A writer whose peer does not read is told to wait, and everything arrives in order afterwards.
const { createHash } = require('crypto');
const net = require('net');

const TOTAL = 24;
const [sent, received] = [createHash('md5'), createHash('md5')];
let written = 0;
let flushed = 0;

const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  setTimeout(() => {
    console.log('paused:', socket.isPaused(), 'read:', socket.bytesRead);
    console.log('the writer is held up:', flushed < TOTAL / 2);
    socket.on('data', (chunk) => received.update(chunk)).resume();
  }, 100);
  socket.on('end', () => {
    console.log(socket.bytesRead, received.digest('hex') === sent.digest('hex'));
    server.close();
  });
});

server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', pump).on('drain', pump);
  function pump() {
    while (written < TOTAL) {
      const chunk = Buffer.alloc(1 << 20, written++);
      sent.update(chunk);
      if (!client.write(chunk, () => flushed++)) return;
    }
    client.end();
  }
  client.on('close', () => console.log('closed after', flushed, client.bytesWritten));
});
