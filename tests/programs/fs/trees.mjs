// Making, listing, copying and removing whole trees.
import fs from 'node:fs';
import fsp from 'node:fs/promises';
import path from 'node:path';

const relative = (file) => path.relative('.', file);

console.log(fs.mkdirSync('a/b/c', { recursive: true }), fs.mkdirSync('a/b', { recursive: true }));
await fsp.mkdir('a/z', 0o700);
for (const name of ['a/one', 'a/b/two', 'a/b/c/three', 'a/z/é']) fs.writeFileSync(name, name);
fs.symlinkSync('b/c', 'a/link');

console.log(fs.readdirSync('a', { recursive: true }).join(' '));
console.log((await fsp.readdir('a', { recursive: true })).join(' '));
console.log(fs.readdirSync('a', { withFileTypes: true }).map((entry) =>
  [entry.name, entry.parentPath, entry.isFile(), entry.isSymbolicLink()].join()));
console.log(fs.readdirSync('a/z', 'buffer'), fs.readdirSync('a/z', 'hex'));
console.log(relative(fs.realpathSync('a/link/three')), relative(await fsp.realpath('a/link/..')));
console.log(relative(await new Promise((resolve) => fs.realpath('a/link', (_, to) => resolve(to)))));

const names = [];
for await (const entry of await fsp.opendir('a', { bufferSize: 3 })) names.push(entry.name);
console.log(names.sort());
const folder = fs.opendirSync('a/z');
console.log(folder.path, folder.readSync().name, await folder.read(), folder.closeSync());
await folder.close().catch((error) => console.log(error.code));

await fsp.cp('a', 'deep/copy', { recursive: true, filter: async (from) => !from.endsWith('two') });
fs.cpSync('a/one', 'deep/copy/z/é');
console.log(fs.readdirSync('deep', { recursive: true }).join(' '));
console.log(relative(fs.readlinkSync('deep/copy/link')), fs.readFileSync('deep/copy/z/é', 'utf8'));
console.log(fs.statSync('deep/copy/z').mode.toString(8), fs.statSync('a/link') instanceof fs.Stats);

process.chdir('deep/copy');
console.log(path.basename(process.cwd()), fs.readdirSync('.'), fs.existsSync('../../a/one'));
process.chdir('../..');

const temporary = await fsp.mkdtemp('deep/t-');
console.log(/^deep\/t-\w{6}$/.test(temporary), fs.statSync(temporary).mode.toString(8));
await fsp.rm('deep', { recursive: true });
fs.rm('a', { recursive: true, force: true }, (...results) => {
  console.log(results, fs.statSync('a', { throwIfNoEntry: false }), fs.existsSync('deep'));
});
