// An operation fails in the same way whether it throws, calls back or rejects.
const fs = require('fs');

fs.mkdirSync('d/inner', { recursive: true });
fs.writeFileSync('f', 'text');
fs.symlinkSync('loop', 'loop');

const describe = (error) => error && `${error.name}: ${error.message} ${JSON.stringify(
  [error.code, error.errno, error.syscall, error.path, error.dest])}`;

async function main() {
  for (const [name, ...args] of [
    ['readFile', 'd'],
    ['readFile', './d/../missing'],
    ['readFile', Buffer.from('missing')],
    ['readFile', '/no-such-folder/file.txt'],
    ['readFile', 'f/'],
    ['readFile', 'loop'],
    ['readFile', 'n'.repeat(300)],
    ['writeFile', '/no-such-folder/file.txt', 'x'],
    ['writeFile', 'f', 'x', { flag: 'wx' }],
    ['appendFile', 'd', 'x'],
    ['stat', ''],
    ['access', 'f', fs.constants.X_OK],
    ['mkdir', 'd'],
    ['mkdir', 'f', { recursive: true }],
    ['mkdir', 'f/a/b', { recursive: true }],
    ['readdir', 'f'],
    ['rmdir', 'd'],
    ['rm', 'd'],
    ['rm', 'missing'],
    ['unlink', 'd'],
    ['rename', 'd', 'd/inner/d'],
    ['copyFile', 'f', 'loop', fs.constants.COPYFILE_EXCL],
    ['cp', 'f', 'd'],
    ['cp', 'd', 'd/copy', { recursive: true }],
    ['link', 'd', 'e'],
    ['symlink', 'd', 'f'],
    ['readlink', 'f'],
    ['utimes', 'missing', 1, 1],
    ['truncate', 'missing'],
  ]) {
    const descriptions = new Set();
    try {
      fs[`${name}Sync`](...args);
    } catch (error) {
      descriptions.add(describe(error));
    }
    descriptions.add(describe(await new Promise((resolve) => fs[name](...args, resolve))));
    descriptions.add(await fs.promises[name](...args).catch(describe));
    console.log([...descriptions].join('\n  or '));
  }
  fs.readFile('missing', (error) => console.log(error));
}

main();
