const { show } = require('./support/report');
const EventEmitter = require('events');
process.on('warning', ({ name, message, count }) => console.log(name, message, count));
const make = (options) => new EventEmitter(options);
function first() {}
function second() {}

show([
  () => make().on('a', first).once('a', second).prependOnceListener(Symbol.for('b'), first),
  () => make().on('a', first).prependListener('a', second).once('a', first).listeners('a'),
  () => make().on('a', first).on('a', second).once('a', first).off('a', first).rawListeners('a'),
  () => make().on('a', first).once('a', first).on('a', second).listenerCount('a', first),
  () => make().on('a', first).on('b', first).removeAllListeners('a').eventNames(),
  () => [make().emit('a'), make().on('a', first).emit('a')],
  () => make().on('a', 5),
  () => make().emit('error', { reason: 1 }),
  () => make().on(EventEmitter.errorMonitor, (error) => console.log('seen', error.message)).emit('error', new Error('x')),
  () => make().setMaxListeners(-1),
  () => make().setMaxListeners(1).on('a', first).on('a', first).on('a', first).getMaxListeners(),
  () => EventEmitter.getEventListeners(make().once('a', first), 'a'),
  () => EventEmitter.getMaxListeners(new EventTarget()),
]);

const watched = make();
watched.on('newListener', (name, listener) => console.log('new', name, listener.name));
watched.on('removeListener', function removed(name, listener) { console.log('removed', name, listener.name); });
watched.once('a', first).emit('a');
watched.on('a', first).once('a', second).emit('a');
watched.on('a', second).removeAllListeners();

const changing = make();
changing.on('a', () => changing.off('a', late).on('a', () => console.log('too late')));
const late = () => console.log('removed, and still called');
changing.on('a', late).emit('a');

function Old() {
  EventEmitter.call(this);
}
require('util').inherits(Old, EventEmitter);
new Old().on('a', function () { console.log(this instanceof Old); }).emit('a');
Object.assign({}, EventEmitter.prototype).on('a', console.log).emit('a', 'mixed', 'in');

const capturing = make({ captureRejections: true });
capturing.on('a', async () => { throw new Error('captured'); });
capturing.on('error', (error) => console.log(error.message)).emit('a');
Promise.resolve().then(() => process.nextTick(console.log, 'tick after it'));
