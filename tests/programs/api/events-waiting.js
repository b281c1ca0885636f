const { countMicrotasks } = require('./support/report');
const { EventEmitter, on, once, addAbortListener } = require('events');

async function main() {
  const emitter = new EventEmitter();
  let promise = once(emitter, 'a');
  emitter.emit('a', 1, 2);
  console.log(await countMicrotasks('once', promise), emitter.eventNames());

  promise = once(emitter, 'a');
  emitter.emit('error', new Error('failed'));
  await countMicrotasks('once, error', promise);
  await countMicrotasks('once, aborted', once(emitter, 'a', { signal: AbortSignal.abort() }));
  await once({}, 'a').catch((error) => console.log(error.message));

  const controller = new AbortController();
  controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  addAbortListener(controller.signal, (event) => console.log('heard', event.type));
  promise = once(emitter, 'a', { signal: controller.signal });
  controller.abort('why');
  await promise.catch((error) => console.log(error.name, error.code, error.cause, Object.keys(error)));

  const target = new EventTarget();
  promise = once(target, 'ping');
  target.dispatchEvent(new Event('ping'));
  console.log((await promise)[0].type);

  const events = on(emitter, 'data', { close: ['end'] });
  emitter.emit('data', 1);
  await countMicrotasks('on', events.next());
  setImmediate(() => ['data', 'data', 'end', 'data'].forEach((name, n) => emitter.emit(name, n)));
  for await (const values of events) console.log(values);
  console.log(emitter.eventNames(), await events.next());

  const failing = on(emitter, 'data');
  emitter.emit('data', 'before');
  emitter.emit('error', new Error('after'));
  try {
    for await (const values of failing) console.log(values);
  } catch (error) {
    console.log(error.message);
  }

  Object.assign(emitter, { pause: () => console.log('pause'), resume: () => console.log('resume') });
  const limited = on(emitter, 'data', { highWaterMark: 1 });
  for (const n of [1, 2, 3]) emitter.emit('data', n);
  for await (const [n] of limited) if ((console.log(n), n === 3)) break;
  console.log(emitter.eventNames());
}
main();
