// @title Restart without downtime
const cluster = require('cluster');
const http = require('http');
const { once } = require('events');
function serve(req, res) {
  setTimeout(() => res.end(), 20);
}
async function restart(workers) {
  for (const old of workers) {
    const next = cluster.fork();
    await once(next, 'listening');
    old.disconnect();
    await once(old, 'exit');
    console.log(next.id, 'replaced', old.id);
  }
}
if (cluster.isPrimary) {
  const two = [cluster.fork(), cluster.fork()];
  setTimeout(restart, 100, two);
} else {
  http.createServer(serve).listen(3000);
}

// @load GET / n=60 c=4
// @note The primary keeps the port open throughout, and a new worker listens before an old one is told to go.
// @note disconnect() lets a worker finish the requests that it has. Killing it would cut them off.
// @question How many requests fail while both workers are replaced?
