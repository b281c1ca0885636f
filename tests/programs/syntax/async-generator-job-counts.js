// Each way through an async generator or for await takes as many microtasks as in V8.
async function measure(name, action) {
  let jobs = 0;
  let running = true;
  const count = () => { jobs++; if (running) queueMicrotask(count); };
  queueMicrotask(count);
  const outcome = await action().then(JSON.stringify, (error) => `threw ${error.message ?? error}`);
  running = false;
  console.log(name, jobs, outcome);
  await new Promise(setImmediate);
}
const started = (generator) => (generator.next(), generator);
const iterable = (methods) => ({ [Symbol.asyncIterator]: () => ({ next: () => ({ value: 1 }), ...methods }) });
async function* one() { yield 1; }
async function* through(inner) { return yield* inner; }
async function* guarded() { try { yield 1; } catch (error) { yield `caught ${error}`; } finally { await 0; } }

const cases = {
  yield: () => one().next(),
  'yield a promise': () => (async function* () { yield Promise.resolve(1); })().next(),
  'yield a rejection': () => (async function* () { yield Promise.reject('no'); })().next(),
  'return nothing': () => (async function* () { return; })().next(),
  'return undefined': () => (async function* () { return undefined; })().next(),
  'return() before the start': () => one().return(Promise.resolve(2)),
  'throw() before the start': () => one().throw('early'),
  'return() at a yield': () => started(guarded()).return(2),
  'return() a rejection': () => started(guarded()).return(Promise.reject('no')),
  'throw() at a yield': () => started(guarded()).throw('it'),
  'next() after the end': () => started(started(one())).next(),
  'yield* async': () => through(one()).next(),
  'yield* async to its end': () => started(through(one())).next(),
  'yield* an array': () => through([Promise.resolve(1)]).next(),
  'yield* an array to its end': () => started(through([1])).next(),
  'return() through yield*': () => started(through(guarded())).return(3),
  'return() through yield* an array': () => started(through([1])).return(3),
  'return() with no method': () => started(through(iterable())).return(3),
  'throw() through yield*': () => started(through(guarded())).throw('it'),
  'throw() with no method': () => started(through(iterable({ return: () => ({}) }))).throw('it'),
  'throw() through yield* an array': () => started(through([1])).throw('it'),
  'wrong receiver': () => one().next.call({}),
  async 'for await'() { for await (const value of one()); },
  async 'for await an array'() { for await (const value of [1, Promise.resolve(2)]); },
  async 'break from an array'() { for await (const value of [1, 2]) break; },
  async 'return from a generator'() { for await (const value of guarded()) return value; },
  async 'throw beats a failing return()'() { for await (const value of iterable({ return() { throw 'second'; } })) throw 'first'; },
  async 'return() gives no object'() { for await (const value of iterable({ return: () => 5 })) break; },
  async 'not iterable'() { const number = 5; for await (const value of number); },
  async labels() {
    const seen = [];
    outer: for await (const { length } of ['a', 'bb', 'ccc']) {
      for await (var inner of guarded()) {
        seen.push(() => length);
        if (length === 1) continue outer;
        break outer;
      }
    }
    return [inner, ...seen.map((read) => read())];
  },
};
(async () => {
  for (const [name, action] of Object.entries(cases)) await measure(name, action);
})();
