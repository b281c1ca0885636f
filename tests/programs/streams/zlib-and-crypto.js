// Compression, hashes and ciphers as streams. The first hash is used before node:stream is loaded.
const crypto = require('crypto');
const zlib = require('zlib');

const early = crypto.createHash('md5');
early.write('a');
early.end('b');
console.log(early.read().toString('hex'), early.digest('hex'));

const { Readable, Transform } = require('stream');
const { buffer, text } = require('stream/consumers');
const { pipeline } = require('stream/promises');

const lines = Array.from({ length: 300 }, (_, n) => `${n} ${'loop '.repeat(n % 90)}\n`);
const failure = (error) => console.log(error.code, error.message);

(async () => {
  for (const [pack, unpack] of [['Gzip', 'Gunzip'], ['Deflate', 'Unzip'], ['DeflateRaw', 'InflateRaw']]) {
    const [packer, unpacker] = [zlib[`create${pack}`](), new zlib[unpack]({ chunkSize: 1024 })];
    const result = await pipeline(Readable.from([lines.join(''), 'end']), packer, unpacker, text);
    console.log(packer.constructor.name, packer.bytesWritten, result === `${lines.join('')}end`);
  }

  const gzip = zlib.createGzip();
  for (const event of ['finish', 'end', 'close']) gzip.on(event, () => console.log(event));
  const gunzip = gzip.pipe(zlib.createGunzip()).on('data', (data) => console.log(`got ${data}`));
  gzip.write('first');
  gzip.flush();
  await new Promise((resolve) => gunzip.once('data', resolve));
  await new Promise((resolve) => gzip.on('close', resolve).end());

  await text(zlib.createGunzip().end('not gzip')).catch(failure);
  await text(zlib.createGunzip().end(zlib.gzipSync('cut short').subarray(0, 15))).catch(failure);
  console.log(await text(zlib.createInflate().end(Buffer.concat([zlib.deflateSync('x'), Buffer.from('junk')]))));

  const hmac = crypto.createHmac('sha1', 'key').setEncoding('hex');
  console.log(hmac instanceof Transform, await text(Readable.from(lines).pipe(hmac)));
  const secret = ['aes-128-cbc', Buffer.alloc(16, 1), Buffer.alloc(16, 2)];
  const sealed = await buffer(Readable.from(['attack ', 'at dawn']).pipe(crypto.createCipheriv(...secret)));
  console.log(sealed.toString('hex'), await text(crypto.createDecipheriv(...secret).end(sealed)));
  await text(crypto.createDecipheriv(...secret).end(sealed.subarray(1))).catch((error) => console.log(error.code));
})();
