// An entry that throws fails as a rejection does, after the microtasks that it queued.
process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
console.log(__dirname);
