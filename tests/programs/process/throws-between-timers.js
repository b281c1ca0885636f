// Handled throws in immediates, ticks and microtasks, between timers of one list.
process.on('uncaughtException', e => console.log('caught', e.message));
setImmediate(() => { process.nextTick(() => console.log('tick1')); throw new Error('i1'); });
setImmediate(() => console.log('i2'));
setImmediate(() => console.log('i3'));
setTimeout(() => { process.nextTick(() => { throw new Error('t'); }); process.nextTick(() => console.log('tick2')); Promise.resolve().then(() => console.log('p')); }, 20);
setTimeout(() => console.log('same list'), 20);
setTimeout(() => { queueMicrotask(() => { throw new Error('m'); }); queueMicrotask(() => console.log('m2')); process.nextTick(() => console.log('t3')) }, 400);
const e = Date.now() + 30; while (Date.now() < e);
