// Positions, appending, vectors, and descriptors that outlive their names.
const fs = require('fs');
const { promisify } = require('util');

const fd = fs.openSync('data', 'w+');
console.log(fs.writeSync(fd, 'hello wörld'), fs.writeSync(fd, Buffer.from('[JE]'), 1, 2, 0));
console.log(fs.writevSync(fd, [Buffer.from('!'), new Uint16Array([0x3f3f])]));
const parts = [Buffer.alloc(3), Buffer.alloc(20)];
console.log(fs.readvSync(fd, parts, 0), parts);
const four = Buffer.alloc(4);
console.log(fs.readSync(fd, four, { offset: 1, position: 6n }), four, fs.readSync(fd, four));

const appender = fs.openSync('data', 'a');
fs.renameSync('data', 'moved');
fs.ftruncateSync(fd, 5);
fs.writeSync(appender, '2b', 0, 'hex');
console.log(fs.readFileSync('moved', 'utf8'));
fs.unlinkSync('moved');
console.log(fs.fstatSync(fd).size, fs.fstatSync(fd).nlink);
fs.closeSync(appender);
fs.writeSync(1, 'straight to stdout\n');
fs.writeFileSync('/dev/null', 'nothing');
console.log(fs.readFileSync('/dev/null'));

fs.read(fd, four, 0, 0, 0, (...results) => console.log('no trip for no bytes', results));
process.nextTick(() => console.log('a later tick'));

fs.read(fd, { position: 1, length: 2 }, async (error, count, buffer) => {
  console.log(error, count, buffer.length, buffer.toString('utf8', 0, count));
  console.log(await promisify(fs.read)(fd, four, 0, 4, 0));
  console.log(await promisify(fs.write)(fd, 'text', 0));
  console.log(await promisify(fs.exists)('data'), await promisify(fs.fsync)(fd));
  fs.write(1, 'through the pool\n', (...results) => console.log(results));
});
