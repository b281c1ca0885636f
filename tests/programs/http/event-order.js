// The events of an exchange on each side, among the ticks and microtasks around them.
const http = require('http');

const logs = { server: [], client: [] };
function watch(side, name, emitter, events) {
  for (const event of events.split(' ')) {
    emitter.on(event, (value) => logs[side].push(`${name} ${event} ${value?.code ?? ''}`.trim()));
  }
}
function mark(side, name) {
  process.nextTick(() => logs[side].push(`tick after ${name}`));
  queueMicrotask(() => logs[side].push(`microtask after ${name}`));
}

const routes = {
  '/now': (req, res) => res.end('ok'),
  '/read': (req, res) => (watch('server', 'req', req, 'data'), req.on('end', () => res.end('ok'))),
  '/pipe': (req, res) => req.pipe(res),
  '/never': () => {},
  '/hang-up': (req) => req.socket.destroy(),
  '/cut': (req, res) => res.write('half', () => setTimeout(() => res.destroy(), 10)),
};
const server = http.createServer((req, res) => {
  watch('server', 'req', req, 'end aborted error close');
  watch('server', 'res', res, 'prefinish finish close');
  mark('server', 'request');
  routes[req.url](req, res);
});

server.on('connection', (socket) => watch('server', 'socket', socket, 'end close'));

async function exchange(path, { body, act, ...options } = {}) {
  const { port } = server.address();
  const method = body ? 'POST' : 'GET';
  const req = http.request({ host: '127.0.0.1', port, path, method, ...options }, (res) => {
    watch('client', 'res', res, 'data end aborted error close');
    mark('client', 'response');
  });
  watch('client', 'req', req, 'socket finish response abort timeout error close');
  req.end(body);
  act?.(req);
  await new Promise((resolve) => req.on('close', () => setTimeout(resolve, 30)));
  console.log(path, req.reusedSocket);
  for (const side of ['server', 'client']) console.log(`  ${side}:`, logs[side].splice(0).join(', '));
}

server.listen(0, '127.0.0.1', async () => {
  await exchange('/now');
  await exchange('/now', { body: 'unread' });
  await exchange('/now', { agent: false });
  await exchange('/now', { method: 'HEAD' });
  await exchange('/read');
  await exchange('/read', { body: 'some' });
  await exchange('/pipe', { body: 'some' });
  await exchange('/now', { act: (req) => req.destroy() });
  await exchange('/now', { act: (req) => req.abort() });
  await exchange('/hang-up');
  await exchange('/cut');
  await exchange('/never', { timeout: 50, act: (req) => req.on('timeout', () => req.destroy()) });
  await exchange('/never', { signal: AbortSignal.timeout(50) });
  server.close();
});
