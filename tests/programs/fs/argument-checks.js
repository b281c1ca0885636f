// Bad arguments throw at once with a callback, and reject with a promise.
const fs = require('fs');

fs.writeFileSync('f', 'abc');
const fd = fs.openSync('f', 'r+');
const four = Buffer.alloc(4);
const never = () => console.log('never called');

for (const attempt of [
  () => fs.readFileSync(),
  () => fs.readFileSync('a\0'),
  () => fs.readFileSync('f', 5),
  () => fs.readFileSync('f', 'klingon'),
  () => fs.readFileSync(new URL('http://example.test/')),
  () => fs.readFileSync(99),
  () => fs.readFile('f'),
  () => fs.readFile('f', 'utf8'),
  () => fs.readFile({}, never),
  () => fs.readFile('f', { signal: 1 }, never),
  () => fs.stat('f'),
  () => fs.stat(5, never),
  () => fs.exists('f'),
  () => fs.writeFile('f', 'x'),
  () => fs.writeFile('f', 5, never),
  () => fs.appendFileSync('f', {}),
  () => fs.openSync('f', 'q'),
  () => fs.openSync('f', 1.5),
  () => fs.openSync('f', 'r', '9'),
  () => fs.openSync('f', 'r', -1),
  () => fs.closeSync(-1),
  () => fs.closeSync(99),
  () => fs.close('a'),
  () => fs.readSync(fd, 'a'),
  () => fs.readSync(fd, four, 0),
  () => fs.readSync(fd, four, -1, 1),
  () => fs.readSync(fd, four, 0, 9),
  () => fs.readSync(fd, four, 0, -1),
  () => fs.readSync(fd, four, 0, 1, -2),
  () => fs.readSync(fd, four, 0, 1, 'a'),
  () => fs.readSync(fd, Buffer.alloc(0), 0, 1),
  () => fs.writeSync(fd, 5),
  () => fs.writeSync(fd, four, 5),
  () => fs.writeSync(fd, four, 0, 9),
  () => fs.writeSync(fd, 'abc', 0, 'hex'),
  () => fs.writevSync(fd, ['a']),
  () => fs.accessSync('f', 9),
  () => fs.accessSync('f', 'a'),
  () => fs.copyFileSync('f'),
  () => fs.renameSync('f'),
  () => fs.linkSync(1),
  () => fs.symlinkSync('f', 'g', 'soft'),
  () => fs.chmodSync('f'),
  () => fs.chownSync('f', -2, 0),
  () => fs.utimesSync('f', {}, 1),
  () => fs.mkdirSync('d', { recursive: 1 }),
  () => fs.mkdtempSync(1),
  () => fs.truncateSync('f', 'a'),
  () => fs.rmSync('f', 5),
  () => fs.rmSync('f', { force: 1 }),
  () => fs.cpSync('f', 'g', 5),
  () => fs.existsSync({}),
]) {
  try {
    console.log(attempt());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

fs.promises.readFile(5).catch((error) => console.log('rejected:', error.message));
fs.promises.writeFile('f', 5).catch((error) => console.log('rejected:', error.message));
fs.promises.stat(5).catch((error) => console.log('stat rejected:', error.code));
queueMicrotask(() => console.log('a later microtask'));
