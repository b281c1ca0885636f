// Rejections are reported after the queues drain, in order, and a late handler is reported too.
process.on('unhandledRejection', (reason, promise) => {
  console.log('unhandled', reason, promise === late);
  if (reason !== 'first') return;
  process.nextTick(() => console.log('tick from the listener'));
  const caught = Promise.reject('caught in time');
  queueMicrotask(() => caught.catch(console.log));
  spared.catch(console.log);
  Promise.reject('from the listener');
});
process.on('warning', ({ name, message }) => console.log(name, message));
Promise.reject('first');
const late = Promise.reject('late');
const spared = Promise.reject('spared');
setImmediate(() => {
  late.catch(console.log);
  setImmediate(() => {
    process.removeAllListeners('unhandledRejection');
    process.on('uncaughtException', (error, origin) => console.log(origin, error.code, error.message));
    Promise.reject({ status: 500 });
  });
});
