// "Free" means "has answered the last hand-off", so a blocked worker gets exactly one connection.
const cluster = require('cluster');
const net = require('net');
const { once } = require('events');

async function primary() {
  const workers = [];
  let port;
  for (const _ of [1, 2]) {
    workers.push(cluster.fork());
    const [address] = await once(workers.at(-1), 'listening');
    port = address.port;
    console.log({ ...address, port: port > 0 });
  }
  const ask = async () => `${(await once(net.connect(port, '127.0.0.1'), 'data'))[0]}`;
  console.log(await ask(), await ask(), await ask(), await ask());

  workers[0].send('block');
  await once(workers[0], 'message');
  const stuck = ask();
  const others = [];
  while (others.length < 5) others.push(await ask());
  console.log(others, await stuck);

  workers[1].send({ listen: port });
  console.log((await once(workers[1], 'message'))[0].replace(port, 'PORT'));

  const own = net.createServer({ pauseOnConnect: true }, (socket) => workers[1].send('yours', socket));
  await once(own.listen(0, '127.0.0.1'), 'listening');
  console.log(`${(await once(net.connect(own.address().port, '127.0.0.1'), 'data'))[0]}`);
  own.close();

  await new Promise((resolve) => cluster.disconnect(resolve));
  console.log((await once(net.connect(port, '127.0.0.1'), 'error'))[0].code);
}

function worker() {
  net.createServer((socket) => socket.end(`${cluster.worker.id}`)).listen(0, '127.0.0.1');
  process.on('message', (order, socket) => {
    if (socket) {
      socket.end(`a socket sent by hand: ${order}`);
    } else if (order.listen) {
      const server = net.createServer().listen(order.listen, '127.0.0.1');
      server.on('error', (error) => process.send(error.message));
    } else {
      process.send('blocking');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    }
  });
}

if (cluster.isPrimary) primary();
else worker();
