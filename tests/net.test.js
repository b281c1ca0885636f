'use strict';
// Sockets on both clocks: what the trace shows of them, and what the sandbox keeps from them.

const assert = require('node:assert');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const { test } = require('node:test');
const { ofKind, phaseAt } = require('./support/events');
const { executable, makeFolder, runFile, runSource } = require('./support/loopscope');
const { listSamples } = require('./support/samples');
const { checkTrace } = require('./support/trace-checks');

const REAL = ['--clock', 'real'];

const EXCHANGE = `
  const net = require('net');
  const server = net.createServer(function greet(socket) {
    socket.on('data', function answer() { socket.end('pong'); });
    server.close();
  }).listen(3000);
  const client = net.connect(3000, '127.0.0.1', function ask() { client.write('ping'); });
  client.on('data', function show(text) { console.log(String(text)); });
  client.on('close', function leave() {});`;

/** The tasks that ran, in order, each with its description, cause and phase. */
function tasksRun(events) {
  const tasks = new Map();
  for (const event of events) {
    if (event.e === 'wait' || event.e === 'ready') {
      tasks.set(event.id, { ...tasks.get(event.id), ...event });
    }
  }
  return ofKind(events, 'run').map((run) => ({
    ...tasks.get(run.id),
    phase: phaseAt(events, run),
  }));
}

/** Runs `check` with the port of a server of the test's own, and returns who connected to it. */
async function withOutsideServer(check) {
  const visitors = [];
  const server = net.createServer((socket) =>
    socket.on('data', (text) => {
      visitors.push(`${text}`);
      socket.end();
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  try {
    check(port);
    // Connections are accepted in order, so any earlier one is known by the end of this one.
    await once(net.connect(port, '127.0.0.1').end('last').resume(), 'close');
  } finally {
    await once(server.close(), 'close');
  }
  return visitors.filter((text) => text !== 'last');
}

for (const { name, file, stdout } of listSamples()) {
  // The others rest on what happens within so many milliseconds.
  if (!/net\/(addresses|echo-server|client-socket|refused-after|server-close-waits)/.test(file)) {
    continue;
  }
  test(`${name} prints the same on the real clock`, () => {
    const run = runFile(file, REAL);
    assert.strictEqual(run.stdout, stdout, run.stderr);
    checkTrace(run.traceText);
  });
}

test('a task is named after its listener, runs in its phase, and names its cause', () => {
  const { events } = runSource(EXCHANGE);
  const tasks = tasksRun(events);
  const named = (name) => tasks.find((task) => task.name === name);
  const summary = (name) => [named(name).kind, named(name).phase, named(name).for];

  assert.deepStrictEqual(summary('greet'), ['connection', 'poll', 'a connection on :3000']);
  assert.deepStrictEqual(summary('ask'), ['connect', 'poll', 'a connection to :3000']);
  assert.deepStrictEqual(summary('answer'), ['data', 'poll', 'data from a client of :3000']);
  assert.deepStrictEqual(summary('show'), ['data', 'poll', 'data from :3000']);
  assert.deepStrictEqual(summary('afterShutdown').slice(0, 2), ['write', 'pending']);
  assert.deepStrictEqual(summary('leave').slice(0, 2), ['close', 'close']);
  assert.strictEqual(named('answer').cause, named('ask').id);
  assert.strictEqual(named('show').cause, named('answer').id);
  assert.deepStrictEqual(ofKind(events, 'work.queue'), []);
});

test('only a host name touches the pool', () => {
  const { events, stdout } = runSource(EXCHANGE.replace("'127.0.0.1'", "'localhost'"));
  assert.strictEqual(stdout, 'pong\n');
  assert.deepStrictEqual(
    ofKind(events, 'work.queue').map(({ name }) => name),
    ['getaddrinfo'],
  );
});

test('bytes from another loop race with an immediate, and a loop does not race with itself', () => {
  const spin = (rounds) =>
    `(function spin(left) { if (left) setImmediate(spin, left - 1); })(${rounds});`;
  const pollRaces = (source) =>
    ofKind(runSource(source).events, 'race').filter(({ kind }) => kind === 'poll');
  assert.deepStrictEqual(pollRaces(`${EXCHANGE}${spin(20)}`), []);

  const races = pollRaces(`
    const server = require('net').createServer((socket) => {
      socket.on('data', () => server.close()).write('go');
      ${spin(1000)}
    }).listen(3000);
    const client = "require('net').connect(3000, '127.0.0.1').on('data', function () { this.end('x') })";
    new (require('worker_threads').Worker)(client, { eval: true });`);
  assert.ok(races.length > 0);
});

test('unref() is in the trace, and lets the process end', () => {
  const { events, status } = runSource(`require('net').createServer().listen(3000).unref();`);
  const waiting = ofKind(events, 'wait').find(({ kind }) => kind === 'connection');
  assert.strictEqual(status, 0);
  assert.ok(ofKind(events, 'ref').some(({ id, keeps }) => id === waiting.id && !keeps));
});

test('a server without a client says what to do', () => {
  const { status, stderr } = runSource(`require('net').createServer().listen(3000);`);
  assert.strictEqual(status, 124);
  assert.match(stderr, /server on port 3000 has no client.*--load.*--clock real/);
});

test('a server without a client is named by the line of its listen', () => {
  for (const before of ['', `if (require('cluster').isPrimary) require('cluster').fork(); else`]) {
    const listen = `require('net').createServer().listen(3000, 'localhost');`;
    const { stderr } = runSource([before, listen, `console.log('up');`].join('\n'));
    assert.match(stderr, /Stopped at main\.js:2: the server on port 3000/);
  }
});

test('a connection that finds the backlog full tries again a second later', () => {
  const { stdout } = runSource(`
    const net = require('net');
    net.createServer((socket) => socket.end()).listen({ port: 3000, backlog: 1 }).unref();
    for (let count = 0; count < 3; count++) {
      net.connect(3000, '127.0.0.1', () => console.log(Math.round(performance.now() / 1000)));
    }`);
  assert.strictEqual(stdout, '0\n0\n1\n');
});

test('a thousand connections are open at once', () => {
  const { stdout, traceText } = runSource(`
    const net = require('net');
    const sockets = [];
    const server = net.createServer((socket) => {
      if (sockets.push(socket) < 1000) return;
      for (const one of sockets) one.end('x');
      server.close();
    }).listen(3000);
    let bytes = 0;
    for (let count = 0; count < 1000; count++) {
      net.connect(3000, '127.0.0.1').on('data', (chunk) => (bytes += chunk.length));
    }
    process.on('exit', () => console.log(bytes));`);
  assert.strictEqual(stdout, '1000\n');
  checkTrace(traceText);
});

for (const args of [[], REAL]) {
  const clock = args[1] ?? 'virtual';

  test(`the sockets of a loop that ends are closed (${clock})`, () => {
    const { stdout, status, stderr } = runSource(
      `const server = require('net').createServer((socket) => {
        socket.on('data', () => worker.terminate());
        socket.on('end', () => server.close(() => console.log('gone')));
      }).listen(0);
      const client = \`require('net').connect(\${server.address().port}, '127.0.0.1').write('x')\`;
      const worker = new (require('worker_threads').Worker)(client, { eval: true });`,
      { args },
    );
    assert.deepStrictEqual([stdout, status], ['gone\n', 0], stderr);
  });

  test(`a long write waits for its reader (${clock})`, () => {
    const { stdout, traceText } = runSource(
      `const net = require('net');
      const server = net.createServer((socket) => {
        socket.resume().on('end', () => server.close(() => console.log(socket.bytesRead)));
      }).listen(0);
      const client = net.connect(server.address().port, '127.0.0.1', () => {
        console.log(client.write(Buffer.alloc(1 << 25)));
        client.on('drain', client.end);
      });`,
      { args },
    );
    assert.strictEqual(stdout, `false\n${1 << 25}\n`);
    assert.match(traceText, /"kind":"write","name":"afterWrite","for":"room to write to :\d+"/);
    checkTrace(traceText);
  });

  test(`another program's port is out of reach (${clock})`, async () => {
    const visitors = await withOutsideServer((port) => {
      const { stdout, stderr } = runSource(visit(port), { args });
      assert.strictEqual(stdout, 'ECONNREFUSED\n');
      assert.match(stderr, /--allow-net/);
    });
    assert.deepStrictEqual(visitors, []);
  });

  test(`listening beyond loopback is refused (${clock})`, () => {
    // An address that is reserved for documentation, which no machine has.
    const source = `require('net').createServer().listen(0, '192.0.2.1');`;
    const { status, stderr } = runSource(source, { args });
    assert.strictEqual(status, 1);
    assert.match(stderr, /listen EACCES: permission denied 192\.0\.2\.1: .*--allow-net/);
  });
}

function visit(port) {
  return `const socket = require('net').connect(${port}, '127.0.0.1');
    socket.on('error', ({ code }) => console.log(code)).write('hello', () => socket.destroy());`;
}

test("--allow-net reaches another program's port", async () => {
  const visitors = await withOutsideServer((port) => {
    assert.strictEqual(runSource(visit(port), { args: ['--allow-net'] }).stdout, '');
  });
  assert.deepStrictEqual(visitors, ['hello']);
});

test('a port that is busy on the machine is busy only on the real clock', async () => {
  await withOutsideServer((port) => {
    const source = `const server = require('net').createServer().listen(${port}, () => server.close());
      server.on('error', ({ code }) => console.log(code));`;
    assert.strictEqual(runSource(source).stdout, '');
    assert.strictEqual(runSource(source, { args: REAL }).stdout, 'EADDRINUSE\n');
  });
});

test('on the real clock a server says where it listens, and curl reaches it', async () => {
  const cwd = makeFolder({
    'main.js': `const server = require('net').createServer((socket) => {
      socket.once('data', () => socket.end('HTTP/1.0 200 OK\\r\\n\\r\\n' + socket.remoteAddress));
      server.close();
    }).listen(0);`,
  });
  const child = spawn(executable, ['run', 'main.js', ...REAL, '--for', '60s'], { cwd });
  const [line] = await once(child.stderr, 'data');
  const [, place] = /^loopscope: listening on (127\.0\.0\.1:\d+)\n$/.exec(line);
  const curl = spawnSync('curl', ['-sS', '--noproxy', '*', `http://${place}/`]);
  assert.strictEqual(`${curl.stdout}`, '::ffff:127.0.0.1', `${curl.stderr}`);
  assert.deepStrictEqual(await once(child, 'close'), [0, null]);
});
