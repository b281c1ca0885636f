// A handled throw in a tick puts the rest of the drain off until after the next callback.
process.on('uncaughtException', e => console.log('caught', e.message));
setTimeout(() => console.log('timer'), 0); setTimeout(() => console.log('timer2'), 0); setImmediate(() => console.log('imm'));
process.nextTick(() => { throw new Error('t') }); process.nextTick(() => console.log('tick')); Promise.resolve().then(() => console.log('p'));
const e = Date.now() + 5; while (Date.now() < e);
