// An agent queues requests for its sockets, and a reused socket keeps each request's context.
const { AsyncLocalStorage } = require('async_hooks');
const http = require('http');

const storage = new AsyncLocalStorage();
let connections = 0;
const server = http.Server((req, res) => {
  if (req.url === '/3') res.setHeader('Connection', 'close');
  res.end(`${req.url} on connection ${req.socket.number}`);
});
server.on('connection', (socket) => (socket.number = ++connections));

const sizes = (lists) => Object.values(lists).map((list) => list.length);

server.listen(0, '127.0.0.1', async () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const show = () => console.log([agent.sockets, agent.freeSockets, agent.requests].map(sizes));
  const get = (number) =>
    new Promise((resolve) => {
      const url = `http://127.0.0.1:${server.address().port}/${number}`;
      const req = http.get(url, { agent }, (res) => {
        const store = storage.getStore();
        res.on('data', (text) => console.log(`${text}`, req.reusedSocket, store));
        res.on('end', () => setImmediate(resolve));
      });
    });
  const all = [1, 2, 3, 4, 5].map((number) => storage.run(number, get, number));
  show();
  await Promise.all(all);
  show();
  await storage.run(6, get, 6);
  server.close(() => setTimeout(show, 20));
});
