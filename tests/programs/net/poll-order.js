// Within one poll, a socket that the last poll reported comes before those that became ready since.
const net = require('net');

const accepted = [];
const clients = [];
const server = net.createServer((socket) => {
  console.log('connection', accepted.push(socket));
  setImmediate(() => console.log('turn over'));
  socket.on('data', (text) => {
    console.log(`server got ${text}`);
    if (`${text}` !== 'c1') return;
    clients[0].write('a2');
    clients[1].write('b2');
    clients[2].write('c2');
    setTimeout(finish, 30);
  });
});

function finish() {
  for (const client of clients) client.destroy();
  server.close();
}

server.listen(0, '127.0.0.1', () => {
  for (const name of 'abc') {
    clients.push(net.connect(server.address().port, '127.0.0.1', () => console.log('connect', name)));
  }
  setTimeout(() => clients[2].write('c1'), 100);
});
