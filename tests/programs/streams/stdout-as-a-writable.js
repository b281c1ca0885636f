// process.stdout takes pipes, corks and callbacks, and stays open after a pipe.
process.stdout.cork();
process.stdout.write('corked\n');
console.log('behind it', process.stdout.writableLength);
process.stdout.uncork();
process.stdout.write('6869210a', 'hex', (error) => console.log('written', error));
process.nextTick(() => console.log('tick'));

const { Readable, Writable, pipeline } = require('stream');
console.log(process.stdout instanceof Writable, process.stderr instanceof Writable);

const source = Readable.from(['a\n', Buffer.from('b\n')]);
source.pipe(process.stdout);
source.on('close', () => {
  console.log('open', process.stdout.writable);
  pipeline(Readable.from(['c\n']), process.stdout, (error) => {
    process.exitCode = error ? 1 : 0;
  });
});
