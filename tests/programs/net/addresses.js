// What servers and sockets say about where they are, and who may share a port.
const { once } = require('events');
const net = require('net');
const os = require('os');
const path = require('path');

async function main() {
  const server = net.createServer();
  console.log(server.address(), server.listening);
  const { port, ...rest } = server.listen(0).address();
  console.log(rest, port > 1023, server.listening);

  for (const host of ['127.0.0.1', '::1']) {
    const client = net.connect(port, host);
    console.log(client.remoteAddress, client.address());
    const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    console.log(client.localAddress, client.remoteAddress, client.remoteFamily);
    console.log(peer.localAddress, peer.remoteAddress, peer.remoteFamily);
    console.log(peer.remotePort === client.localPort, peer.localPort === client.remotePort);
    client.end();
    await once(peer.resume(), 'close');
  }

  const from = { port, host: '127.0.0.1', localAddress: '127.0.0.2' };
  net.connect(from).end();
  const [visitor] = await once(server, 'connection');
  console.log(visitor.remoteAddress);
  await once(visitor.resume(), 'close');
  const [unbound] = await once(net.connect({ port, host: '127.0.0.1', localPort: port }), 'error');
  console.log(unbound.message.replace(port, 'PORT'));

  const [busy] = await once(net.createServer().listen(port, '127.0.0.1'), 'error');
  console.log(busy.message.replace(port, 'PORT'), { ...busy, port: busy.port === port });
  server.close();

  const file = path.join(os.tmpdir(), `addresses-${process.pid}.sock`);
  const [missing] = await once(net.connect(file), 'error');
  console.log(missing.message.replace(file, 'FILE'), Object.keys(missing));
  const local = net.createServer((socket) => socket.end(`${socket.remoteAddress}`)).listen(file);
  console.log(local.address() === file);
  const [taken] = await once(net.createServer().listen(file), 'error');
  console.log(taken.message.replace(file, 'FILE'), taken.port);
  for await (const chunk of net.connect({ path: file })) console.log(`${chunk}`);
  local.close();

  const lookup = (host, options, callback) => {
    const addresses = ['::1', '127.0.0.1'].map((address) => ({ address, family: net.isIP(address) }));
    setImmediate(callback, null, addresses);
  };
  const [refused] = await once(net.connect({ port, host: 'both', lookup }), 'error');
  console.log(refused.name, refused.code, refused.errors.map(({ address }) => address));

  console.log(['1.2.3.4', '01.2.3.4', '::', 'fe80::1%eth0', '1.2.3', 'a', 5].map(net.isIP));
}

main();
