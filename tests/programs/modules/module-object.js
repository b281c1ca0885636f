// The cache, parents and children, and the hooks that packages replace.
const fs = require('fs');
const Module = require('module');
const path = require('path');

fs.writeFileSync('count.js', 'module.exports = ++globalThis.runs;');
fs.writeFileSync('throws.js', 'globalThis.runs++; throw new Error("no")');
fs.writeFileSync('words.txt', 'some words');
fs.writeFileSync('broken.json', '{');
globalThis.runs = 0;
const local = Module.createRequire(path.resolve('any.js'));

console.log(module.id, module.loaded, module.parent, module instanceof Module, Object.keys(module));
console.log(require(path.resolve('count')), local('./count'));
console.log(module.children.map((child) => [path.basename(child.id), child.parent === module]));
delete require.cache[local.resolve('./count')];
console.log(local('./count'));

for (const name of ['./throws', './throws', './broken', 'not-installed', '']) {
  try {
    local(name);
  } catch (error) {
    console.log(error.name, error.code, error.requireStack?.length, runs);
  }
}

require.extensions['.txt'] = (module, file) => (module.exports = fs.readFileSync(file, 'utf8'));
console.log(local('./words'), require.resolve('fs'), require.resolve.paths('fs'));
console.log(path.basename(require.resolve('./count', { paths: ['.'] })));

const load = Module._load;
Module._load = (request, ...rest) => (request === 'mock' ? 'mocked' : load(request, ...rest));
console.log(require('mock'), Module.isBuiltin('node:test'), Module.isBuiltin('test'));
console.log(require('tty').isatty(1));
setImmediate(() => console.log(module.loaded, process.mainModule === module));
