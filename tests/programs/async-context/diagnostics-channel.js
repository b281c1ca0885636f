// Channels reach their subscribers and stores, and a tracing channel follows each kind of call.
const { AsyncLocalStorage } = require('async_hooks');
const dc = require('diagnostics_channel');

const plain = dc.channel('plain');
console.log(plain.hasSubscribers, plain === dc.channel('plain'), dc.hasSubscribers('other'));
dc.subscribe('plain', console.log);
plain.subscribe(() => assertNever);
process.once('uncaughtException', (error) => console.log('uncaught', error.name));
plain.publish({ n: 1 });
console.log(dc.unsubscribe('plain', console.log), dc.unsubscribe('plain', console.log));

const storage = new AsyncLocalStorage();
const trace = dc.tracingChannel('work');
console.log(trace.hasSubscribers, trace.traceSync((n) => n + 1, {}, null, 1));
trace.start.bindStore(storage, ({ id }) => id);
const show = (record, name) => console.log(name, record, storage.getStore());
const handlers = { start: show, end: show, asyncStart: show, asyncEnd: show, error: show };
trace.subscribe(handlers);
trace.traceSync(() => 'now', { id: 1 });
trace.tracePromise(async () => 'soon', { id: 2 }).then(console.log);
trace.tracePromise(() => Promise.reject('never'), { id: 3 }).catch(console.log);
trace.traceCallback((done) => setImmediate(done, null, 'late'), 0, { id: 4 }, null, () => {
  console.log(trace.unsubscribe(handlers), trace.start.unbindStore(storage), trace.hasSubscribers);
});
