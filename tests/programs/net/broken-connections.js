// Resets, writes to a peer that has gone, and sockets that are destroyed early.
const { once } = require('events');
const net = require('net');
const { setTimeout: sleep } = require('timers/promises');

const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

async function scene(title, options, play) {
  console.log(`- ${title}`);
  const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect({ ...server.address(), host: '127.0.0.1', ...options });
  const [[peer]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  client.on('data', (text) => console.log(`data ${text}`));
  client.on('end', () => console.log('end'));
  client.on('error', (error) => console.log(error.message, { ...error }));
  const done = closed(client);
  await play(client, peer);
  console.log('close', await done);
  peer.destroy();
  server.close();
}

async function main() {
  await scene('reset', {}, (client, peer) => peer.resetAndDestroy());
  await scene('closed with bytes unread', {}, async (client, peer) => {
    client.write('ignored');
    await sleep(10);
    peer.destroy();
  });
  await scene('writes after the peer has closed', { allowHalfOpen: true }, async (client, peer) => {
    peer.destroy();
    for (const word of ['first', 'second']) {
      await sleep(20);
      client.write(word, (error) => console.log(word, error?.code));
    }
  });
  await scene('a write after the end', {}, async (client, peer) => {
    peer.end();
    await once(client, 'finish');
    client.write('late', (error) => console.log('late', error.code));
  });
  await scene('destroyed during a long write', {}, async (client) => {
    client.write(Buffer.alloc(1 << 24), (error) => console.log('long write', error?.code));
    await sleep(10);
    client.destroy();
    setImmediate(() => console.log('immediate'));
  });
  await scene('destroyed after end()', {}, (client) => {
    client.end(() => console.log('finished'));
    process.nextTick(() => client.destroy());
  });
  await scene('idle', { timeout: 50 }, (client) => client.on('timeout', client.destroy));
  const controller = new AbortController();
  await scene('aborted', { signal: controller.signal }, () => controller.abort());

  console.log('- destroyed before it connects');
  const early = net.connect(1, '127.0.0.1');
  early.write('never', (error) => console.log(error.code));
  early.destroy();
  setImmediate(() => console.log('immediate'));
  console.log('close', await closed(early));
}

main();
