// What follows the run's clock still reads as the engine's own.
console.log(`${Date}`, `${Date.now}`, `${Math.random}`, `${JSON.parse}`, `${[].sort}`);
console.log(typeof process.getuid(), typeof process.versions.v8, process.getBuiltinModule('os') === require('os'));
