// Every format comes back whole, in one call or in steps on the pool.
const zlib = require('zlib');
const { promisify } = require('util');

const text = Array.from({ length: 20000 }, (_, index) => (index * index) % 9973).join(' ');
const dictionary = Buffer.from('1 4 9 16 25');
const cases = [
  ['gzip', 'gunzip', { level: 1 }],
  ['gzip', 'unzip', { level: 0 }],
  ['deflate', 'unzip', { windowBits: 9 }],
  ['deflate', 'inflate', { dictionary }],
  ['deflateRaw', 'inflateRaw', { dictionary, chunkSize: 1000 }],
];

const members = Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two'), Buffer.alloc(4)]);
console.log(`${zlib.gunzipSync(members)}`, zlib.gzipSync(''), zlib.crc32('llo', zlib.crc32('he')));
const cut = zlib.gzipSync('most of this').subarray(0, -8);
console.log(`${zlib.gunzipSync(cut, { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`);
console.log(`${zlib.inflateSync(Buffer.concat([zlib.deflateSync('tail'), Buffer.from('junk')]))}`);

(async () => {
  for (const [pack, unpack, options] of cases) {
    const later = await promisify(zlib[unpack])(zlib[`${pack}Sync`](text, options), options);
    const now = zlib[`${unpack}Sync`](await promisify(zlib[pack])(text, options), options);
    console.log(pack, unpack, `${later}` === text, `${now}` === text);
  }
  zlib.gunzip(cut, (error) => console.log(error.code, error.errno, error.message));
  setImmediate(() => console.log('an immediate fits between two trips'));
})();
