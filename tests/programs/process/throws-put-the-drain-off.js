// The same holds between immediates, between timers and after I/O.
process.env.UV_THREADPOOL_SIZE = '1';
process.on('uncaughtException', e => console.log('caught', e.message));
const fs = require('fs');
fs.stat('.', () => { setImmediate(() => console.log('imm')); process.nextTick(() => console.log('tick')); throw new Error('io') });
fs.stat('.', () => console.log('io2'));
const e = Date.now() + 100; while (Date.now() < e);
setTimeout(() => {
setImmediate(() => { process.nextTick(() => { throw new Error('t') }); process.nextTick(() => console.log('tick')); });
setImmediate(() => console.log('i2')); setImmediate(() => console.log('i3')); }, 30);
setTimeout(() => { process.nextTick(() => { throw new Error('t') }); process.nextTick(() => console.log('tick')); setImmediate(() => console.log('i4')) }, 60);
setTimeout(() => fs.stat('.', () => { process.nextTick(() => { throw new Error('t') }); process.nextTick(() => console.log('last tick')); }), 90);
