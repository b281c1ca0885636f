// The events of file streams, their options and their failures.
const fs = require('fs');
const { once } = require('events');
const { finished, pipeline } = require('stream/promises');

function watch(name, stream) {
  const seen = [];
  for (const event of ['open', 'ready', 'end', 'finish', 'drain', 'error']) {
    stream.on(event, (value) => seen.push(value?.code ?? event));
  }
  return new Promise((resolve) => {
    stream.on('close', () => {
      console.log(name, seen.join(), stream.bytesRead ?? stream.bytesWritten, stream.pending);
      resolve();
    });
  });
}

(async () => {
  const out = fs.createWriteStream('a.txt', { highWaterMark: 4, flush: true });
  console.log(out.pending, out.path, out.write('one\n'), out.write('twö\r\n', console.log));
  out.end('three', (error) => console.log('ended', error));
  await watch('write', out);

  await watch('append', fs.createWriteStream('a.txt', { flags: 'a', encoding: 'hex' }).end('21'));
  await watch('patch', fs.createWriteStream('a.txt', { flags: 'r+', start: 1 }).end('N'));
  const part = fs.createReadStream('a.txt', { start: 1, end: 8, highWaterMark: 3, encoding: 'utf8' });
  await watch('part', part.on('data', (text) => console.log(JSON.stringify(text))));
  await watch('missing', fs.createReadStream('missing').resume());
  await watch('folder', fs.createReadStream('.').resume());
  await watch('no folder', fs.createWriteStream('missing/a').end('x'));
  await watch('destroyed at once', fs.createReadStream('a.txt').destroy());

  const reading = fs.createReadStream('a.txt', { highWaterMark: 1 });
  await watch('destroyed', reading.once('data', () => reading.destroy()));
  const writing = fs.createWriteStream('b.txt');
  const closed = watch('destroyed in a write', writing);
  await once(writing, 'ready');
  await new Promise(setImmediate);
  writing.write('x', (error) => console.log(error?.code));
  writing.destroy();
  await closed;
  await watch('aborted', fs.createReadStream('a.txt', { signal: AbortSignal.abort() }));

  const fd = fs.openSync('a.txt');
  await finished(fs.createReadStream('', { fd, autoClose: false }).resume());
  console.log('still open', fs.fstatSync(fd).size);

  const [from, to] = [await fs.promises.open('a.txt'), await fs.promises.open('c.txt', 'w')];
  await pipeline(from.createReadStream(), to.createWriteStream());
  console.log(from.fd, to.fd);
  for await (const line of (await fs.promises.open('c.txt')).readLines()) console.log([line]);

  for (const options of [{ start: -1 }, { start: 3, end: 2 }, { encoding: 'no' }, { fd: 'x' }, 5]) {
    try {
      fs.createReadStream('a.txt', options);
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
})();
