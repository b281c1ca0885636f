// What fetch sends, and what it makes of redirects, streams and failures.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';

let connections = 0;
const routes = {
  async echo(req, res) {
    res.end(JSON.stringify([req.method, req.rawHeaders.slice(2).join('|'), await text(req)]));
  },
  mirror: (req, res) => req.pipe(res.setHeader('Content-Type', req.headers['content-type'])),
  socket: (req, res) => res.end(`${req.socket.number}`),
  302: (req, res) => res.writeHead(302, { Location: '/echo' }).end(),
  307: (req, res) => res.writeHead(307, { Location: 'echo' }).end(),
  loop: (req, res) => res.writeHead(302, { Location: '/loop' }).end(),
  zip: (req, res) => res.writeHead(200, { 'Content-Encoding': 'gzip' }).end(zlib.gzipSync('small')),
  big: (req, res) => res.end(Buffer.alloc(1_000_000)),
  cookies: (req, res) => res.writeHead(204, { 'Set-Cookie': ['a=1', 'b=2'] }).end(),
  drip: (req, res) => res.write('one', () => setTimeout(() => res.end('two'), 50)),
  cut: (req, res) => res.write('one', () => setTimeout(() => res.destroy(), 20)),
  hangup: (req, res) => res.destroy(),
  never() {},
};
const server = http.createServer((req, res) => routes[req.url.slice(1)](req, res));
server.on('connection', (socket) => (socket.number = ++connections));
await once(server.listen(0, '127.0.0.1'), 'listening');

const call = (path, init) => fetch(`http://127.0.0.1:${server.address().port}/${path}`, init);
const read = (path, init) => call(path, init).then((res) => res.text());
const show = (promise) =>
  promise.then(console.log, (error) =>
    console.log(error.name, error.message, error.cause?.message, error.cause?.code),
  );

for (let count = 0; count < 4; count++) await show(read('socket'));
await show(read('echo', { method: 'post', body: 'é', headers: { 'X-A': '1' } }));
await show(read('echo', { method: 'PUT' }));
await show(read('echo', { method: 'PUT', body: new URLSearchParams({ a: 'b c' }) }));
await show(read('echo', { method: 'PUT', body: new Blob(['blob']).stream(), duplex: 'half' }));
await show(read('302', { method: 'POST', body: 'lost' }));
await show(read('307', { method: 'POST', body: 'kept' }));
await show(call('302').then((res) => [res.redirected, new URL(res.url).pathname]));
await show(call('302', { redirect: 'manual' }).then((res) => res.status));
await show(read('302', { redirect: 'error' }));
await show(call('cookies').then((res) => [res.body, res.headers.getSetCookie()]));
await show(call('big').then(async (res) => (await res.arrayBuffer()).byteLength));
for (const path of ['zip', 'loop', 'cut', 'hangup']) await show(read(path));
await show(read('never', { signal: AbortSignal.timeout(20) }));
await show(read('never', { signal: AbortSignal.abort() }));

const dripping = await call('drip');
for await (const chunk of dripping.body) console.log(chunk, dripping.bodyUsed);
await show(dripping.text());

const controller = new AbortController();
const stopped = await call('drip', { signal: controller.signal });
controller.abort();
await show(stopped.text());

const original = await call('zip');
await show(Promise.all([original.clone().text(), original.text()]));

const form = new FormData();
form.append('note', 'two\nlines');
form.append('file', new Blob(['é'], { type: 'text/x' }), 'a"b.txt');
const returned = await (await call('mirror', { method: 'POST', body: form })).formData();
const file = returned.get('file');
console.log([returned.get('note'), file.name, file.type, await file.text()]);

server.close();
server.closeAllConnections();
