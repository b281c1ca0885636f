const http = require('http');
const zlib = require('zlib');
const { Readable } = require('stream');
const { text } = require('stream/consumers');
const { promisify } = require('util');

const story = 'The quick brown fox jumps over the lazy dog. '.repeat(2000);
const packed = zlib.brotliCompressSync(story);
console.log(packed.length < 100, zlib.brotliDecompressSync(packed).toString() === story);

const { BROTLI_PARAM_QUALITY } = zlib.constants;
for (const attempt of [
  () => zlib.brotliDecompressSync(packed.subarray(0, 20)),
  () => zlib.brotliDecompressSync(Buffer.from('this is not Brotli')),
  () => zlib.brotliCompressSync('a', { params: { 99: 1 } }),
  () => zlib.brotliCompressSync('a', { params: { [BROTLI_PARAM_QUALITY]: 'high' } }),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.errno, error.message);
  }
}

async function main() {
  const quick = await promisify(zlib.brotliCompress)(story, {
    params: { [BROTLI_PARAM_QUALITY]: 1 },
  });
  console.log(quick.length > packed.length, (await promisify(zlib.brotliDecompress)(quick)).length);

  const compressor = zlib.createBrotliCompress();
  console.log(await text(Readable.from(['a', 'b']).pipe(compressor).pipe(zlib.createBrotliDecompress())));

  const server = http.createServer((request, response) => {
    const body = zlib.createBrotliCompress();
    body.pipe(response.setHeader('content-encoding', 'br'));
    body.write('flushed, ');
    body.flush(() => body.end('then ended'));
  });
  await new Promise((resolve) => server.listen(0, resolve));
  console.log(await (await fetch(`http://localhost:${server.address().port}`)).text());
  server.close();
}
main();
