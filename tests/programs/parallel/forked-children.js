// Forked processes: their surroundings, their output, signals, and each way to end.
const { fork } = require('child_process');
const { once } = require('events');
const path = require('path');

const roles = {
  report() {
    const folder = path.basename(process.cwd());
    process.send([process.argv.slice(3), process.env.ONLY, folder, process.uptime() < 5]);
    process.send(process.ppid);
  },
  echo: () => process.once('message', (message) => process.send(message)),
  shout() {
    process.stdin.on('data', (chunk) => console.log(chunk.toString().toUpperCase()));
    process.stdin.on('end', () => {
      throw new Error('hoarse');
    });
  },
  spin() {
    process.send('ready', () => {
      for (;;);
    });
  },
  graceful() {
    const timer = setInterval(() => {}, 1000);
    process.on('SIGUSR2', (name) => process.send(name));
    process.once('SIGTERM', () => clearInterval(timer));
    process.send('ready');
  },
  orphan() {
    process.on('disconnect', () => console.log('the orphan goes on:', process.connected));
    process.send('ready');
  },
};

const start = (role, options) => fork(__filename, [role, 'extra'], options);

async function main() {
  let child = start('report', { env: { ONLY: 1 }, cwd: __dirname });
  const seen = [];
  for (const event of ['spawn', 'message', 'close']) {
    child.on(event, (value) => seen.push([event, value === process.pid ? 'my pid' : value]));
  }
  await once(child, 'close');
  console.log(...seen, child.exitCode, child.connected, child.kill());
  child.send('late', (error) => console.log(error.code));

  for (const serialization of ['json', 'advanced']) {
    child = start('echo', { serialization });
    child.send({ when: new Date(0), set: new Set([1]), none: undefined });
    console.log((await once(child, 'message'))[0]);
  }

  child = start('shout', { silent: true });
  const output = { stdout: '', stderr: '' };
  for (const name in output) child[name].on('data', (chunk) => (output[name] += chunk));
  child.stdin.end('hello');
  console.log(await once(child, 'close'), output.stdout, output.stderr.includes('Error: hoarse'));

  child = start('spin');
  await once(child, 'message');
  console.log(child.kill(), child.killed, await once(child, 'exit'), child.signalCode);

  child = start('spin');
  child.kill('SIGKILL');
  console.log('killed while starting', await once(child, 'close'));

  child = start('graceful');
  await once(child, 'message');
  process.kill(child.pid, 'SIGUSR2');
  console.log((await once(child, 'message'))[0]);
  child.kill();
  console.log(await once(child, 'exit'));
  try {
    process.kill(child.pid, 0);
  } catch (error) {
    console.log(error.message, error.code);
  }

  await once(start('orphan'), 'message');
  process.exit();
}

(roles[process.argv[2]] ?? main)();
