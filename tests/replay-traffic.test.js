'use strict';
// The replay of many loops and of requests, on traces whose every time is known.

const assert = require('node:assert');
const path = require('node:path');
const { test } = require('node:test');
const { loopscope, makeFolder } = require('./support/loopscope');
const { checkReplay } = require('./support/replay-checks');
const { WrittenTrace, clusterWithPool } = require('./support/written-trace');

function explain(trace, ...options) {
  const cwd = makeFolder({ 'trace.json': `${trace}` });
  const result = loopscope(['explain', 'trace.json', ...options], { cwd });
  return { ...result, file: path.join(cwd, 'trace.json') };
}

function loadsOf(trace) {
  const { status, stdout, stderr } = explain(trace.add('exit', { code: 0 }), '--json');
  assert.deepStrictEqual([status, stderr], [0, '']);
  return JSON.parse(stdout).load;
}

/** A server, and for each path a load that has sent one request: 1, 2 and so on. */
function serverWith(...paths) {
  const trace = new WrittenTrace('');
  paths.forEach((each, index) => {
    trace.add('load', { id: index + 1, request: `GET ${each}`, count: 1, concurrency: 1 });
    trace.request(index + 1, each, index + 1);
  });
  return trace;
}

const split = (parts) => ({ loop_wait: 0, running: 0, pool_queue: 0, pool: 0, io: 0, ...parts });

test("each moment of a request's time goes to one part", () => {
  const trace = serverWith('/');
  trace.at(1).serve(2, 1, () => {
    trace.at(3).add('work.queue', { id: 1 }).add('wait', { id: 3, job: 1 });
    trace.add('wait', { id: 4, kind: 'await', promise: 1 });
  });
  trace.at(7).add('work.start', { id: 1, thread: 1 });
  trace.at(15).add('work.end', { id: 1 }).ready(3, 'poll');
  trace.at(31).run(3, 'poll', () => trace.ready(4, 'microtask'));
  trace.run(4, 'microtask', () => trace.at(63).add('wait', { id: 5, due: 127_000 }));
  trace.at(127).ready(5, 'timers').run(5, 'timers').respond(1);
  assert.deepStrictEqual(loadsOf(trace), [
    {
      request: 'GET /',
      count: 1,
      errors: 0,
      per_second: 7.874,
      p50_ms: 127,
      p99_ms: 127,
      mean_ms: { loop_wait: 1 + 16, running: 2 + 32, pool_queue: 4, pool: 8, io: 64 },
    },
  ]);
});

test('a reply on a shared socket is work for the request that asked, not for its opener', () => {
  const trace = serverWith('/opener', '/asker');
  trace.serve(2, 1, () => trace.add('wait', { id: 3, kind: 'data' }));
  trace.serve(4, 2);
  trace.at(0, 1).add('start', { kind: 'fork', parent: 0, pid: 101 });
  trace.ready(5, 'poll', { kind: 'data', cause: 4 }).run(5, 'poll', () => trace.at(10));
  trace.add('exit', { code: 0 });
  trace.at(10, 0).ready(3, 'poll', { cause: 5 });
  trace.at(12).run(3, 'poll', () => trace.at(17));
  trace.respond(1).respond(2);
  assert.deepStrictEqual(
    loadsOf(trace).map((load) => load.mean_ms),
    [split({ io: 17 }), split({ io: 10, loop_wait: 2, running: 5 })],
  );
});

test("a proxy's request goes on when the one that it made is answered", () => {
  const trace = serverWith('/');
  trace.serve(2, 1);
  trace.ready(3, 'poll', { kind: 'data', cause: 2 }).run(3, 'poll', () => {
    trace.add('request', { id: 2, method: 'GET', path: '/inner' }).add('serve', { id: 2 });
    trace.at(10).respond(2);
  });
  trace.ready(4, 'poll', { kind: 'data', cause: 3 }).run(4, 'poll', () => trace.at(13));
  assert.deepStrictEqual(loadsOf(trace.respond(1))[0].mean_ms, split({ io: 10, running: 3 }));
});

function manyRequests(count, latencyOf, outcomeOf = () => undefined) {
  const trace = new WrittenTrace('');
  let time = 0;
  trace.add('load', { id: 1, request: 'GET /', count, concurrency: 1 });
  for (let id = 1; id <= count; id++) {
    trace.request(id, '/').serve(1 + id, id, () => trace.at((time += latencyOf(id))));
    trace.respond(id, outcomeOf(id));
  }
  return trace;
}

test('percentiles are exact, and a request without a response counts only as an error', () => {
  const outcomes = { 1: { status: 404 }, 2: { status: 503 }, 501: { error: 'ECONNRESET' } };
  const latencyOf = (id) => ((id * 77) % 500) + 1;
  const [load] = loadsOf(manyRequests(501, latencyOf, (id) => outcomes[id]));
  assert.deepStrictEqual([load.count, load.errors, load.p50_ms, load.p99_ms], [501, 2, 250, 495]);
});

test('a run of 500 requests is told briefly, and replays the same every way', () => {
  const { stdout, file } = explain(manyRequests(500, () => 2).add('exit', { code: 0 }));
  assert.ok(stdout.split('\n').length < 100, stdout);
  assert.match(stdout, /500 requests, 0 errors\n +500 requests\/s, p50 2 ms, p99 2 ms\n/);
  assert.match(stdout, /running +2 ms +100% +#{30}\n/);
  checkReplay(file);
});

test('each process has its own pool, and each loop its line in the summary', () => {
  const { stdout, file } = explain(clusterWithPool());
  const text = stdout.replace(/\s+/g, ' ');
  assert.match(text, /\[50 ms\] \[worker 2\] turn 1, poll: read Node has read request 2/);
  assert.match(
    text,
    /worker 2 ran 3 callbacks in 110 ms.* served 1 request\. It exited with code 1/,
  );
  assert.match(text, /queued for the pool 10 ms/);
  checkReplay(file);
});

test('threads share a pool, and one that ends takes its jobs with it', () => {
  const trace = new WrittenTrace('');
  const startJob = (id) => trace.add('work.queue', { id }).add('work.start', { id, thread: 1 });
  trace.at(0, 1).add('start', { kind: 'thread', parent: 0, pid: 100 });
  startJob(1).add('work.queue', { id: 2 }).add('exit', { code: 1, reason: 'killed' });
  trace.at(1, 0);
  startJob(3);
  trace.at(1, 2).add('start', { kind: 'thread', parent: 0, pid: 100 });
  assert.match(explain(startJob(4)).stderr, /thread 1 is still busy with job 3/);
});

test('loops come and go by the thousand, and outlive the first', () => {
  const [atOnce, total] = [1024, 2500];
  const trace = new WrittenTrace('').add('wait', { id: 2, due: 1 });
  for (let loop = 1; loop < total + atOnce; loop++) {
    if (loop >= atOnce) trace.at(loop, loop - atOnce).add('exit', { code: 0 });
    if (loop >= total) continue;
    trace.at(loop, loop).add('start', { kind: 'fork', parent: loop - 1, pid: 100 + loop });
    trace.add('wait', { id: 2 + loop, due: loop });
  }
  const { status, stdout, file } = explain(trace);
  assert.strictEqual(status, 0);
  assert.match(stdout, /\nSummary\n.* in 2,500 loops/);
  checkReplay(file);
});

test('a run is whole only when every loop has ended', () => {
  const trace = new WrittenTrace('').at(0, 1).add('start', { kind: 'fork', parent: 0, pid: 101 });
  assert.match(explain(trace.at(1, 0).add('exit', { code: 0 })).stdout, /is incomplete/);
});

const damages = {
  'loop 7 has not started': (trace) => trace.at(0, 7).add('sleep'),
  'after the exit of loop 1': (trace) =>
    trace.at(0, 1).add('start').add('exit', { code: 0 }).add('sleep'),
  'there is no load 9': (trace) => trace.request(2, '/', 9),
  'there is a request 1 already': (trace) => trace.request(1, '/'),
  'request 1 is not open': (trace) => trace.respond(1).respond(1),
  'no task is running': (trace) => trace.add('serve', { id: 1 }),
};

for (const [cause, damage] of Object.entries(damages)) {
  test(`a damaged trace is refused: ${cause}`, () => {
    const { status, stderr } = explain(damage(serverWith('/')));
    assert.strictEqual(status, 1);
    assert.ok(stderr.includes(cause), stderr);
  });
}

test('a server that copies bytes to another process spends its time on I/O', () => {
  const source = `const net = require('net');
    if (process.send) {
      const serve = (request, response) => { for (let n = 0; n < 1e7; n++); response.end(); };
      require('http').createServer(serve).listen(3001, () => process.send('up'));
    } else {
      const relay = (client) => client.pipe(net.connect(3001, '127.0.0.1')).pipe(client);
      require('child_process').fork(__filename).on('message', () => net.createServer(relay).listen(3000));
    }`;
  const cwd = makeFolder({ 'proxy.js': source });
  const options = ['--json', '--load', 'GET / n=4 port=3000'];
  const [load] = JSON.parse(loopscope(['explain', 'proxy.js', ...options], { cwd }).stdout).load;
  assert.ok(load.mean_ms.io >= 10 && load.mean_ms.loop_wait < 1, JSON.stringify(load));
});
