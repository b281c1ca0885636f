// A store reaches whatever was scheduled under it, and nothing else.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const fs = require('fs');

const storage = new AsyncLocalStorage();
const other = new AsyncLocalStorage();
const seen = [];
const note = (what) => () => void seen.push(`${what}: ${storage.getStore()} ${other.getStore()}`);
const gate = {};
gate.promise = new Promise((resolve) => (gate.resolve = resolve));
const emitter = new EventEmitter();

gate.promise.then(note('then, from outside'));
for (const name of ['a', 'b']) {
  storage.run(name, async () => {
    process.nextTick(note('tick'));
    queueMicrotask(note('microtask'));
    setImmediate(note('immediate'));
    const interval = setInterval(() => (note('interval')(), clearInterval(interval)), 1);
    fs.readFile(__filename, note('file'));
    fs.createReadStream(__filename).on('close', note('stream')).resume();
    emitter.on('plain', note('listener')).on('bound', AsyncResource.bind(note('bound listener')));
    other.run('inner', () => setTimeout(note('nested'), 1));
    storage.exit(() => setTimeout(note('exited'), 1));
    await { then: (resolve) => (note('thenable')(), resolve()) };
    await gate.promise;
    note('await')();
    await fs.promises.stat(__filename);
    note('after the pool')();
  });
}
note('outside')();

const snapshot = storage.run('kept', () => AsyncLocalStorage.snapshot());
const resource = storage.run('resource', () => new AsyncResource('test'));
setTimeout(() => {
  storage.enterWith('entered');
  gate.resolve();
  emitter.emit('plain');
  emitter.emit('bound');
  snapshot(note('snapshot'));
  resource.runInAsyncScope(note('scope'));
  setImmediate(note('after enterWith'));
}, 5);
setTimeout(note('next timer'), 5);

try {
  storage.run('thrown', () => null.x);
} catch {
  note('after a throw')();
}
process.on('exit', () => console.log(seen.sort().join('\n')));
