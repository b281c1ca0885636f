// A FileHandle keeps its position, and closes only after what it has begun.
import { open, readFile, writeFile } from 'node:fs/promises';

const handle = await open('notes', 'w+');
console.log(await handle.write('one '), await handle.writev([Buffer.from('two ')]));
await handle.appendFile('three');
await writeFile(handle, '!');
console.log(await handle.read(Buffer.alloc(3), 0, 3, 4));
console.log((await handle.read({ position: 8 })).bytesRead, await handle.readFile());
await handle.truncate(7);
await handle.chmod(0o600);
await handle.utimes(new Date(1500), '2.25');
await handle.sync();
const { size, mode, atime, mtimeMs } = await handle.stat();
console.log(size, mode.toString(8), atime, mtimeMs, (await handle.stat({ bigint: true })).mtimeNs);

handle.on('close', () => console.log('close event'));
handle.write('?', 7).then(() => console.log('written'));
await handle.close();
console.log('closed', handle.fd, await handle.close());
await handle.stat().catch((error) => console.log(error.message, error.code, error.syscall));
console.log(await readFile('notes', 'utf8'));

async function* lines() {
  yield 'from ';
  yield Buffer.from('a generator');
}
await writeFile('notes', lines());
await writeFile('notes', [' and ', 'an array'], { flag: 'a' });
console.log(await readFile(new URL(`file://${process.cwd()}/notes`), 'latin1'));
