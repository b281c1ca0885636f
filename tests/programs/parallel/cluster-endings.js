// Each way in which a cluster worker leaves, as both sides see it.
const cluster = require('cluster');
const { once } = require('events');

const linger = () => setTimeout(() => {}, 100);

async function follow(title, act) {
  const worker = cluster.fork();
  const seen = [];
  const note = (event) => seen.push([event, worker.state, worker.exitedAfterDisconnect]);
  note('made');
  for (const event of ['online', 'disconnect']) worker.on(event, () => note(event));
  await once(worker, 'message');
  const ended = Promise.all([once(worker, 'exit'), once(worker, 'disconnect')]);
  act(worker);
  const isListed = worker.id in cluster.workers;
  const [status] = await ended;
  // A sudden end closes the channel and the process at once, in either order.
  console.log(title, status, isListed, worker.exitedAfterDisconnect, seen.slice(0, 2).flat());
}

async function primary() {
  cluster.once('setup', (settings) => console.log('setup', settings.args, settings.silent));
  cluster.setupPrimary({ args: ['--flag'] });
  console.log(cluster.schedulingPolicy === cluster.SCHED_RR, cluster.worker, cluster.workers);
  await follow('disconnected', (worker) => worker.disconnect());
  await follow('killed', (worker) => worker.kill());
  await follow('disconnects itself', (worker) => worker.send('disconnect'));
  await follow('kills itself', (worker) => worker.send('kill'));
  await follow('loses the channel', (worker) => worker.process.disconnect());

  await once(cluster.fork(), 'message');
  await new Promise((resolve) => cluster.disconnect(resolve));
  console.log('all gone', cluster.workers);

  const last = cluster.fork({ LAST: 'yes' });
  await once(last, 'message');
  process.exit();
}

function worker() {
  cluster.worker.on('message', (order) => cluster.worker[order]());
  cluster.worker.on('disconnect', linger);
  if (process.env.LAST) {
    setInterval(() => {}, 1000);
    process.on('exit', (code) => {
      console.log('goes with the primary', code, process.argv.slice(2), process.env.NODE_UNIQUE_ID);
    });
  }
  process.send('ready');
}

if (cluster.isPrimary) primary();
else worker();
