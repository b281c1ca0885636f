// The errors of streams, and the helpers that load on first use.
const stream = require('stream');
const { promisify } = require('util');
const { Readable, Writable, PassThrough, compose } = stream;

const show = (error) => console.log(error.name, Object.keys(error), error.code, error.message);
const sink = () => new Writable({ write: (chunk, encoding, done) => done() });

for (const mistake of [
  () => sink().write(null),
  () => sink().write(5),
  () => sink().write('x', 'no'),
  () => new Writable().write('x'),
  () => new Readable({ highWaterMark: -1 }),
  () => Readable.from(5),
  () => stream.pipeline(sink(), () => {}),
  () => stream.finished({}, () => {}),
]) {
  try {
    mistake();
  } catch (error) {
    show(error);
  }
}
sink().on('error', show).end().write('late');
sink().destroy().write('x', show);
new Readable().on('error', show).read();
console.log(sink().write(new Uint16Array(2)), stream.getDefaultHighWaterMark());

(async () => {
  await new Promise(setImmediate);
  console.log(await Readable.from([1, 2, 3, 4]).filter((n) => n % 2).map(async (n) => n * 3).toArray());
  console.log(await Readable.from([1, 2, 3]).drop(1).reduce((sum, n) => sum + n));
  const doubled = compose(async function* (all) { for await (const part of all) yield `${part}${part}`; }, new PassThrough());
  console.log(`${await doubled.end('ab').toArray()}`);
  await promisify(stream.finished)(new PassThrough().destroy()).catch(show);
  await stream.promises.pipeline(new PassThrough(), sink(), { signal: AbortSignal.abort() }).catch(show);
})();
