process.on('exit', (code) => console.log('exit', code));
console.log('start');
delete Array.prototype[Symbol.iterator];
throw new Error('still reported');
