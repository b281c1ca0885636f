// Seeded scripts of calls on every kind of stream. Each line is what happened, tick by tick.
const { Readable, Writable, Transform, PassThrough, finished, pipeline } = require('stream');

let seed = Number(process.argv[2] ?? 1);
const rounds = Number(process.argv[3] ?? 120);
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (...choices) => choices[below(choices.length)];
const now = (work) => work();
const pace = () => pick(now, now, process.nextTick, queueMicrotask, setImmediate);

let log;
const show = (value) => (value instanceof Error ? (value.code ?? value.message) : String(value));
const note = (name) => (value) => void log.push(`${name}(${show(value)})`);
const failure = () => (below(14) === 0 ? new Error('no') : undefined);
const options = (objectMode) => ({ objectMode, highWaterMark: pick(0, 1, 2, 4, 16) });

function step(name) {
  const [later, error] = [pace(), failure()];
  return (...args) => (log.push(name), later(() => args.at(-1)(error)));
}

function watch(name, stream) {
  for (const event of ['end', 'finish', 'close', 'error', 'drain', 'pause', 'resume']) {
    stream.on(event, note(`${name}.${event}`));
  }
  if (below(3) === 0) finished(stream, note(`${name}.finished`));
  return stream;
}

function source(objectMode) {
  const chunks = ['a', 'bb', 'ccc', 'dddd'].slice(below(5));
  if (below(4) === 0) return watch('from', Readable.from(chunks));
  const later = pace();
  function read() {
    log.push('read');
    later(() => note('push')(this.push(chunks.shift() ?? null)));
  }
  return watch('r', new Readable({ ...options(objectMode), read, construct: pick(0, 0, step('open')) }));
}

function sink(objectMode) {
  const methods = { write: step('write') };
  for (const name of ['writev', 'final', 'construct']) if (below(3) === 0) methods[name] = step(name);
  return watch('w', new Writable({ ...options(objectMode), ...methods }));
}

function middle(objectMode) {
  if (below(3) === 0) return watch('p', new PassThrough(options(objectMode)));
  const [later, error] = [pace(), failure()];
  const transform = (chunk, _, done) => (note('transform')(chunk), later(() => done(error, chunk)));
  return watch('t', new Transform({ ...options(objectMode), transform, flush: pick(0, step('flush')) }));
}

const writing = [
  (stream) => note('wrote')(stream.write('xy')),
  (stream) => note('wrote')(stream.write('z')),
  (stream) => note('wrote')(stream.write('xyz', note('written'))),
  (stream) => stream.cork(),
  (stream) => stream.uncork(),
  (stream) => stream.end(pick('e', undefined), pick(note('ended'), undefined)),
];
const reading = [
  (stream) => note('got')(stream.read()),
  (stream) => note('got')(stream.read(2)),
  (stream) => stream.on('data', note('data')),
  (stream) => stream.once('readable', note('readable')),
  (stream) => stream.on('readable', () => note('got')(stream.read())),
  (stream) => stream.pause(),
  (stream) => stream.resume(),
];

function act(stream, actions) {
  for (let count = 1 + below(5); count > 0; count--) {
    const action = below(16) === 0 ? () => stream.destroy(failure()) : pick(...actions);
    pace()(() => action(stream));
  }
}

async function consume(stream, limit) {
  for await (const chunk of stream) if ((note('item')(chunk), --limit === 0)) break;
}

const scripts = [
  (mode) => act(sink(mode), writing),
  (mode) => act(source(mode), reading),
  (mode) => act(middle(mode), [...writing, ...reading]),
  (mode) => source(mode).pipe(sink(mode)),
  (mode) => source(mode).pipe(middle(mode)).pipe(sink(mode)),
  (mode) => pipeline(source(mode), middle(mode), sink(mode), note('pipeline')),
  (mode) => consume(source(mode), 1 + below(6)).then(note('done'), note('threw')),
  (mode) => pipeline(source(mode), async function* (all) { yield* all; }, sink(mode), note('pipeline')),
];

function countTicks(count) {
  log.push(count);
  if (count < 8) process.nextTick(countTicks, count + 1);
}

function play(round, quietTurns) {
  if (quietTurns > 0) {
    const before = log.length;
    return setImmediate(() => play(round, log.length === before ? quietTurns - 1 : 2));
  }
  if (log) console.log(log.join(' ').replaceAll('(undefined)', ''));
  if (round === rounds) return;
  log = [`#${round % scripts.length}`];
  process.nextTick(countTicks, 1);
  scripts[round % scripts.length](below(2) === 0);
  play(round + 1, 2);
}

play(0, 0);
