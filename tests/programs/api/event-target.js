const { show } = require('./support/report');
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
const log = (event) => console.log(event.type, event.detail, event.eventPhase, event.currentTarget === target);
target.addEventListener('a', log);
target.addEventListener('a', log);
target.addEventListener('a', { handleEvent: (event) => event.preventDefault() }, { once: true });
target.addEventListener('a', (event) => console.log('second', event.eventPhase, event.currentTarget === target));
target.addEventListener('b', () => { throw new Error('thrown'); });
target.addEventListener('b', async () => { throw new Error('rejected'); });
target.addEventListener('c', (event) => target.dispatchEvent(event));
target.addEventListener('d', () => target.addEventListener('d', () => console.log('added while dispatching')), { once: true });
target.addEventListener('d', () => console.log('next in line'));

const controller = new AbortController();
const { signal } = controller;
const either = AbortSignal.any([signal, new AbortController().signal]);
target.addEventListener('e', log, { signal });
either.onabort = () => console.log('either', either.reason.name);
signal.addEventListener('abort', (event) => console.log('listener', event.isTrusted, either.aborted));
signal.onabort = () => console.log('handler');

show([
  () => target.dispatchEvent(new CustomEvent('a', { detail: 1, cancelable: true })),
  () => target.dispatchEvent(new Event('a', { cancelable: true })),
  () => ['b', 'c', 'd'].map((type) => target.dispatchEvent(new Event(type))),
  () => target.dispatchEvent({ type: 'a' }),
  () => target.addEventListener('a', 1),
  () => new Event(),
  () => [target, controller, String(signal), Event.AT_TARGET],
  () => require('util').inspect(new CustomEvent('x')).replace(/\s+/g, ' ').replace(/[\d.]+/, 'TIME'),
  () => controller.abort(),
  () => target.dispatchEvent(new Event('e')),
  () => signal.throwIfAborted(),
  () => [signal.reason instanceof Error, signal.reason instanceof DOMException, Object.keys(signal.reason)],
  () => signal.reason.stack.split('\n')[0],
  () => require('util').inspect(signal.reason).replace(/\n {4}at .*/g, ''),
  () => [new DOMException().name, new DOMException('m', 'NotFoundError').code, DOMException.ABORT_ERR],
  () => AbortSignal.any([AbortSignal.abort(7)]).reason,
  () => new AbortSignal(),
  () => AbortSignal.timeout(-1),
]);

AbortSignal.timeout(5).onabort = ({ target }) => console.log(target.reason.name, target.reason.message);
AbortSignal.timeout(5000).onabort = () => console.log('must not keep the process alive');
setTimeout(() => {}, 50);
