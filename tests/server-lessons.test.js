'use strict';
// Each lesson on servers and many loops shows its figure, read from the trace.

const assert = require('node:assert');
const { test } = require('node:test');
const { loadFigures, ofKind, phaseAt, printed } = require('./support/events');
const { runLesson } = require('./support/lessons');

/** Runs a lesson in which every request must be answered. */
function serve(name, args) {
  const { events } = runLesson(name, args);
  const loads = loadFigures(events);
  ofKind(events, 'load').forEach(({ count }, index) => {
    assert.deepStrictEqual(loads[index].errors, []);
    assert.deepStrictEqual(loads[index].statuses, Array(count).fill(200));
  });
  return { events, loads };
}

function assertNear(actual, expected, tolerance = 0.1) {
  assert.ok(Math.abs(actual / expected - 1) <= tolerance, `${actual} is not near ${expected}`);
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const inLoop = (events, loop) => events.filter((event) => event.loop === loop);
const callsOf = (events, name) => ofKind(events, 'call').filter((event) => event.name === name);

test('the waiter serves 10 requests a second blocking, and 100 otherwise', () => {
  const { events, loads } = serve('17-the-waiter');
  assertNear(loads[0].perSecond, 10, 0.02);
  assertNear(loads[1].perSecond, 100, 0.05);
  const main = inLoop(events, undefined);
  assert.strictEqual(phaseAt(main, callsOf(main, 'answered')[0]), 'poll');
});

test('four slow requests take 20 s in turn, and 5 s overlapped', () => {
  const { loads } = serve('18-four-slow-requests');
  const seconds = loads.map(({ latencies }) => latencies.map((time) => Math.round(time / 1000)));
  assert.deepStrictEqual(seconds, [
    [5, 10, 15, 20],
    [5, 5, 5, 5],
  ]);
});

test('a thousand sockets need no pool job, and requests and replies take turns', () => {
  const { events } = serve('19-a-thousand-sockets');
  const firstEnd = events.indexOf(ofKind(events, 'request.end')[0]);
  assert.ok(ofKind(events.slice(0, firstEnd), 'serve').length >= 1000);
  assert.deepStrictEqual(ofKind(events, 'work.queue'), []);
  const order = ofKind(events, 'call').map((event) => event.name);
  assert.match(order.filter((name) => /^re/.test(name)).join(), /reply,request.*request,reply/);
});

test('counting to 200,000 hardly holds up /, and to a billion for a second', () => {
  const { loads } = serve('20-one-route-blocks-another');
  assert.ok(loads[1].latencies[0] > 0.2 && loads[1].latencies[0] < 2);
  assertNear(loads[3].latencies[0], 1000);
});

test('async bcrypt is min(pool, cores) times faster', () => {
  for (const [args, gain] of [
    [[], 4],
    [['--cores', '2'], 2],
    [['--cores', '1'], 1],
    [['--pool', '2'], 2],
  ]) {
    const { loads } = serve('21-bcrypt-sync-and-async', args);
    assertNear(loads[0].perSecond, 21.7, 0.02);
    assertNear(loads[1].perSecond / loads[0].perSecond, gain, 0.05);
  }
});

test('the bcrypt lesson takes the full 500 requests', () => {
  const { loads } = serve('21-bcrypt-sync-and-async', ['--load', 'GET /async n=500 c=10']);
  assertNear(loads[0].perSecond, 4 * 21.7, 0.05);
});

test('one connection still lands on the blocked worker', () => {
  const { latencies } = serve('22-cluster-to-the-rescue').loads[1];
  assert.ok(latencies.slice(0, 5).every((time) => time < 10));
  assertNear(latencies[5], 1000);
});

test('workers divide the latency of CPU work, up to the cores, and not that of waiting', () => {
  const [one, ...more] = ['1', '2', '4', '8'].map((workers) =>
    serve('23-when-cluster-helps', ['--', workers]).loads.map((load) => mean(load.latencies)),
  );
  more.forEach(([cpu, waiting], index) => {
    assertNear(one[0] / cpu, [2, 4, 4][index], 0.15);
    assertNear(one[1] / waiting, 1, 0.05);
  });
});

test('each process has a counter of its own', () => {
  const { events } = runLesson('24-messages-not-memory');
  assert.deepStrictEqual(printed(events).trimEnd().split('\n').sort(), [
    'a worker has 1',
    'a worker has 10',
    'the primary has 0',
    'the primary has 0',
  ]);
  const routes = ofKind(events, 'send').map(({ loop = 0, to }) => `${loop} to ${to}`);
  assert.deepStrictEqual([...new Set(routes)].sort(), ['0 to 1', '0 to 2', '1 to 0', '2 to 0']);
});

test('no request fails while the workers are replaced', () => {
  const { events } = serve('25-restart-without-downtime');
  assert.strictEqual(printed(events), '3 replaced 1\n4 replaced 2\n');
  assert.ok(ofKind(events, 'output').at(-1).t < ofKind(events, 'request').at(-1).t);
  assert.strictEqual(new Set(ofKind(events, 'serve').map((event) => event.loop)).size, 4);
});

test('three instances behind a balancer are three times as fast as one', () => {
  const { events, loads } = serve('26-scaling-out');
  assertNear(loads[1].perSecond / loads[0].perSecond, 3);
  const served = [1, 2, 3].map((loop) => ofKind(inLoop(events, loop), 'serve').length);
  assert.deepStrictEqual(served, [18 + 6, 6, 6]);
});

test('a timer is late behind work on the loop, and on time beside a thread', () => {
  const { events } = runLesson('27-worker-threads');
  const [blocked, free] = callsOf(events, 'ring').map(
    (ring, index) => (ring.t - callsOf(events, 'setAlarm')[index].t) / 1000,
  );
  assertNear(blocked, 200);
  assertNear(free, 50, 0.03);
});
