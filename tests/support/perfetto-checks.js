'use strict';
// The rules by which Perfetto imports Trace Event JSON. An event that breaks one is lost there.

const assert = require('node:assert');

const MOST_DEPTH = 512;
const PHASES = ['X', 'i', 'b', 'e', 's', 'f', 'C', 'M'];
const METADATA = ['process_name', 'thread_name', 'process_sort_index', 'thread_sort_index'];

const nanoseconds = (microseconds) => Math.round(microseconds * 1000);
const threadOf = (event) => `${event.pid}/${event.tid}`;
const isId = (value) => Number.isInteger(value) && value > 0 && value < 2 ** 32;

function checkFields(event) {
  const fail = (cause) => assert.fail(`${cause}: ${JSON.stringify(event)}`);
  const values = Object.values(event.args ?? {});

  if (!PHASES.includes(event.ph)) fail('unknown phase');
  if (typeof event.name !== 'string' || typeof event.cat !== 'string') fail('no name or category');
  if (!isId(event.pid) || !isId(event.tid)) fail('bad pid or tid');
  if (!(event.ts >= 0)) fail('bad time');
  if (event.ph === 'X' && !(event.dur >= 0)) fail('bad duration');
  if ('besf'.includes(event.ph) && !Number.isInteger(event.id)) fail('no id');
  if (event.ph === 'C' && (values.length === 0 || !values.every(Number.isFinite)))
    fail('a counter needs numbers');
  if (event.ph === 'M' && !METADATA.includes(event.name)) fail('unknown metadata');
  if (event.ph === 'M' && event.name.endsWith('_name') && !event.args.name) fail('empty name');
}

/** By time; at one time slices come first, the longest ahead; then in the file's order. */
function sortAsPerfetto(events) {
  const rank = (event) => (event.ph === 'X' ? -event.length : 1);
  return events
    .map((event) => ({ ...event, start: nanoseconds(event.ts), length: nanoseconds(event.dur) }))
    .sort((one, other) => one.start - other.start || rank(one) - rank(other));
}

class Import {
  threads = new Map();
  slices = [];
  instants = [];
  spans = [];
  arrows = [];
  counters = new Map();
  #processes = new Map();
  #begun = new Map();

  name(event) {
    if (event.name === 'process_name') this.#processes.set(event.pid, event.args.name);
    if (event.name !== 'thread_name') return;
    assert.ok(!this.threads.has(threadOf(event)), `thread ${threadOf(event)} is named twice`);
    const process = this.#processes.get(event.pid);
    this.threads.set(threadOf(event), { name: event.args.name, process, stack: [] });
  }

  #thread(event) {
    return this.threads.get(threadOf(event)) ?? assert.fail(`${threadOf(event)} has no name`);
  }

  /** Perfetto pops the slices that have ended only when another comes. */
  #place(event, end) {
    const thread = this.#thread(event);
    while (thread.stack.at(-1)?.end <= event.start) thread.stack.pop();
    const parent = thread.stack.at(-1);
    assert.ok(!parent || end <= parent.end, `${event.name} overlaps ${parent?.name}`);
    assert.ok(thread.stack.length < MOST_DEPTH, `${event.name} lies too deep`);
    const slice = { ...event, end, thread, path: [...(parent?.path ?? []), event.name] };
    thread.stack.push(slice);
    return slice;
  }

  #begin(key, value) {
    assert.ok(!this.#begun.has(key), `${key} begins twice`);
    this.#begun.set(key, value);
  }

  #end(key) {
    const value = this.#begun.get(key) ?? assert.fail(`${key} ends and has not begun`);
    this.#begun.delete(key);
    return value;
  }

  #enclosing(event) {
    const slice = this.#thread(event).stack.at(-1);
    assert.strictEqual(slice?.start, event.start, 'an arrow is not at the start of a slice');
    return slice;
  }

  take(event) {
    const key = `${event.cat} ${event.name} ${event.id}`;
    if (event.ph === 'X') this.slices.push(this.#place(event, event.start + event.length));
    if (event.ph === 'i')
      this.instants.push(event.s === 'g' ? event : this.#place(event, event.start));
    if (event.ph === 'b') this.#begin(key, event);
    if (event.ph === 'e') this.spans.push({ ...this.#end(key), end: event.start });
    if (event.ph === 's') this.#begin(key, this.#enclosing(event));
    if (event.ph === 'f') {
      assert.strictEqual(event.bp, 'e');
      this.arrows.push({ from: this.#end(key), to: this.#enclosing(event) });
    }
    for (const [series, value] of Object.entries(event.ph === 'C' ? event.args : {})) {
      const name = `${event.pid} ${event.name} ${series}`;
      if (!this.counters.has(name)) this.counters.set(name, []);
      this.counters.get(name).push(value);
    }
  }

  finish() {
    assert.deepStrictEqual([...this.#begun.keys()], [], 'spans or arrows never end');
    return this;
  }
}

/** Returns what Perfetto would show. A slice's `path` names those around it; times are in ns. */
function checkPerfetto(text) {
  assert.match(text, /^\{"/);
  assert.doesNotMatch(text.replaceAll('\\\\', ''), /\\ud[89a-f]/i, 'an escaped surrogate');
  const events = JSON.parse(text).traceEvents;
  const result = new Import();

  events.forEach(checkFields);
  for (const event of events) if (event.ph === 'M') result.name(event);
  for (const event of sortAsPerfetto(events)) result.take(event);
  return result.finish();
}

module.exports = { checkPerfetto };
