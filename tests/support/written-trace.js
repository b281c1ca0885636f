'use strict';
// Traces of loops and requests that a test writes by hand, so that every time in them is known.

const ownQueues = ['tick', 'microtask'];

class WrittenTrace {
  #events = [];
  #time = 0;
  #loop = 0;

  /** Loop 0 starts, and runs a main script that does what `script` writes. */
  constructor(source, script = () => {}) {
    this.add('start', { program: 'server.js', pid: 100 });
    this.add('source', { id: 0, path: 'server.js', text: source });
    this.ready(1, 'main', { kind: 'script' }).run(1, 'main', () => script(this));
  }

  /** What follows happens at so many milliseconds, in `loop` or else in the same loop. */
  at(milliseconds, loop = this.#loop) {
    this.#time = Math.round(milliseconds * 1000);
    this.#loop = loop;
    return this;
  }

  add(e, fields) {
    this.#events.push({ t: this.#time, e, loop: this.#loop || undefined, ...fields });
    return this;
  }

  ready(id, queue, fields) {
    return this.add('ready', { id, queue, ...fields });
  }

  /** The task runs from `queue`, and does what `body` writes. */
  run(id, queue, body = () => {}) {
    const loop = this.#loop;
    if (!ownQueues.includes(queue)) this.add('phase', { name: queue });
    this.add('run', { id });
    body();
    this.#loop = loop;
    return this.add('done', { id });
  }

  request(id, path, load = 1) {
    return this.add('request', { id, method: 'GET', path, load, loop: undefined });
  }

  respond(id, outcome = { status: 200 }) {
    return this.add('request.end', { id, ...outcome, loop: undefined });
  }

  /** A socket's task hands request `id` to the program, which does what `body` writes. */
  serve(task, id, body = () => {}) {
    return this.ready(task, 'poll', { kind: 'data' }).run(task, 'poll', () => {
      this.add('serve', { id });
      body();
    });
  }

  toString() {
    const lines = this.#events.map((event) => JSON.stringify(event)).join(',\n');
    return `{"format":"loopscope-trace","version":1,"clock":"virtual","events":[\n${lines}\n]}\n`;
  }
}

/** Two cluster workers with a pool thread each, and three requests that hash. */
function clusterWithPool() {
  const trace = new WrittenTrace("const cluster = require('cluster');\n", (primary) => {
    for (const loop of [1, 2]) {
      const start = { kind: 'cluster', name: `worker ${loop}`, parent: 0, pid: 100 + loop };
      primary.at(0, loop).add('start', start);
    }
  });
  const queueHash = (id, time) => {
    trace.at(time).add('work.queue', { id, name: 'bcrypt' });
    trace.add('wait', { id: 20 + id, kind: 'io', for: 'bcrypt.hash', job: id });
  };
  const serve = (id, time, loop) =>
    trace.at(time, loop).serve(10 + id, id, () => queueHash(id, time + 10));
  const finish = (id, time, loop) =>
    trace
      .at(time, loop)
      .add('work.end', { id })
      .ready(20 + id, 'poll')
      .run(20 + id, 'poll')
      .respond(id);

  for (const loop of [1, 2]) {
    trace.at(30, loop).add('pool', { threads: 1 });
    trace.ready(1 + loop, 'main', { kind: 'script' }).run(1 + loop, 'main', () => {
      trace.add('wait', { id: 3 + loop, kind: 'connection', for: 'a client' });
      trace.add('output', { fd: 1, text: `worker ${loop} is up\n` });
      trace.add('send', { task: 5 + loop, to: 0, value: 'listening' });
    });
  }
  trace.at(30, 0).add('phase', { name: 'poll' }).add('sleep');
  trace.at(40).add('load', { id: 1, request: 'GET /hash', count: 3, concurrency: 3 });
  for (const id of [1, 2, 3]) trace.request(id, '/hash');
  serve(1, 40, 1).add('work.start', { id: 1, thread: 1 });
  serve(2, 50, 2).add('work.start', { id: 2, thread: 1 });
  serve(3, 60, 1);
  finish(1, 100, 1).add('work.start', { id: 3, thread: 1 });
  finish(2, 110, 2).add('exit', { code: 1, reason: 'process.exit' });
  finish(3, 150, 1).add('exit', { code: 0, reason: 'load-done' });
  return trace.at(150, 0).add('exit', { code: 0, reason: 'load-done' });
}

module.exports = { WrittenTrace, clusterWithPool };
