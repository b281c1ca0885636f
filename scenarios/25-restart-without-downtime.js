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
    console.log(next.id, 'replaced',
      old.id);
  }
}
if (cluster.isPrimary) {
  const two = [cluster.fork(),
    cluster.fork()];
  setTimeout(restart, 100, two);
} else {
  http.createServer(serve).listen(3000);
}

// @load GET / n=60 c=4

// @summary Two workers are replaced one by one, while requests keep coming.
// @question How many requests fail while both workers are replaced?
// @note [run restart] Node restarts no worker by itself. This function is all
//   there is to it.
// @note [line 12] The new worker listens before the old one is told to go, and
//   the primary keeps the port open throughout.
// @note [print 3] disconnect() let the old worker finish the requests that it
//   had.
// @takeaway Start the new, wait until it listens, then let the old one drain.
//   In that order no request fails.
// @try Use old.process.kill() in place of old.disconnect(), and count the
//   failures.
