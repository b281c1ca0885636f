// crypto, zlib and dns refuse bad input in Node's words.
const crypto = require('crypto');
const dns = require('dns');
const zlib = require('zlib');

const zeros = (length) => Buffer.alloc(length);
const ignore = () => {};
const calls = [
  () => crypto.createHash('x'),
  () => crypto.createHash(),
  () => crypto.createHmac('x', 'k'),
  () => crypto.createHmac('md5'),
  () => crypto.createHmac(1, 'k'),
  () => crypto.createHash('md5').update(1),
  () => crypto.createHash('md5').update(new ArrayBuffer(1)),
  () => {
    const hash = crypto.createHash('md5');
    hash.digest();
    hash.digest();
  },
  () => {
    const hash = crypto.createHmac('md5', '');
    hash.digest();
    return [hash.digest(), hash.digest('hex')];
  },
  () => {
    const hash = crypto.createHmac('md5', '');
    hash.digest();
    return hash.update('a');
  },
  () => crypto.createHash('md5').digest('zz'),
  () => crypto.createHash('shake256').digest('hex'),
  () => crypto.createHash('md5').update('abc', 'hex'),
  () => crypto.hash('md5', 1),
  () => crypto.hash('md5', 'a', 'zz'),
  () => crypto.pbkdf2(1, 's', 1, 1, 'md5', ignore),
  () => crypto.pbkdf2('a', 's', 0, 1, 'md5', ignore),
  () => crypto.pbkdf2('a', 's', 1, -1, 'md5', ignore),
  () => crypto.pbkdf2('a', 's', 1, 1, ignore),
  () => crypto.pbkdf2('a', 's', 1, 1, 'md5'),
  () => crypto.pbkdf2('a', 's', 1, 1, 'x', ignore),
  () => crypto.pbkdf2Sync('a', 's', 1, 0, 'md5'),
  () => crypto.scryptSync('a', 's', 1, { N: 3 }),
  () => crypto.scrypt('a', 's', 1, { N: 1 << 20 }, ignore),
  () => crypto.scryptSync('a', 's', 1, { N: 2, cost: 2 }),
  () => crypto.scryptSync('a', 's', 0),
  () => crypto.scryptSync('a', 's', 1, { N: -1 }),
  () => crypto.hkdfSync('md5', 'k', 's', 'i', 9999),
  () => crypto.hkdfSync('md5', 1, 's', 'i', 9),
  () => crypto.hkdfSync('md5', 'k', 's', zeros(2000), 9),
  () => crypto.randomBytes(-1),
  () => crypto.randomBytes('1'),
  () => crypto.randomBytes(1.5).length,
  () => crypto.randomBytes(1, 1),
  () => crypto.randomFillSync(1),
  () => crypto.randomFillSync(zeros(2), 3),
  () => crypto.randomFillSync(zeros(2), 1, 2),
  () => crypto.randomInt(1.5),
  () => crypto.randomInt(3, 3),
  () => crypto.randomInt(0, 2 ** 50),
  () => crypto.getRandomValues(new Float32Array(1)),
  () => crypto.getRandomValues(zeros(70000)),
  () => crypto.timingSafeEqual(zeros(1), zeros(2)),
  () => crypto.timingSafeEqual('a', zeros(2)),
  () => crypto.subtle.digest('md5', zeros(1)),
  () => crypto.subtle.digest('sha-1', 'a'),
  () => crypto.createCipheriv('x', zeros(1), zeros(1)),
  () => crypto.createCipheriv('aes-128-cbc', zeros(1), zeros(16)),
  () => crypto.createCipheriv('aes-128-cbc', zeros(16), zeros(1)),
  () => crypto.createCipheriv('aes-128-cbc', zeros(16)),
  () => {
    const cipher = crypto.createDecipheriv('aes-128-cbc', zeros(16), zeros(16));
    cipher.update(zeros(16));
    cipher.final();
  },
  () => {
    const cipher = crypto.createDecipheriv('aes-128-cbc', zeros(16), zeros(16));
    cipher.update(zeros(3));
    cipher.final();
  },
  () => {
    const cipher = crypto.createDecipheriv('aes-128-gcm', zeros(16), zeros(12));
    cipher.setAuthTag(zeros(16));
    cipher.final();
  },
  () => crypto.createDecipheriv('aes-128-gcm', zeros(16), zeros(12)).setAuthTag(zeros(3)),
  () => crypto.createCipheriv('aes-128-gcm', zeros(16), zeros(12)).getAuthTag(),
  () => {
    const cipher = crypto.createCipheriv('aes-128-cbc', zeros(16), zeros(16));
    cipher.final();
    cipher.final();
  },
  () => {
    const cipher = crypto.createCipheriv('aes-128-cbc', zeros(16), zeros(16));
    cipher.final();
    cipher.update('a');
  },
  () => zlib.gzipSync(1),
  () => zlib.gzip(1, ignore),
  () => zlib.gzip('a'),
  () => zlib.gzipSync('a', { level: 10 }),
  () => zlib.gzipSync('a', { level: '1' }),
  () => zlib.gzipSync('a', { chunkSize: 1 }),
  () => zlib.gzipSync('a', { windowBits: 8 }),
  () => zlib.gzipSync('a', { dictionary: 1 }),
  () => zlib.gunzipSync(zeros(0)),
  () => zlib.gunzipSync(zlib.gzipSync('a').subarray(0, 12)),
  () => zlib.gunzipSync(zlib.gzipSync(zeros(99)), { maxOutputLength: 5 }),
  () => zlib.inflateSync(zlib.deflateSync('aaa', { dictionary: zeros(3) })),
  () =>
    zlib.inflateSync(zlib.deflateSync('aaa', { dictionary: zeros(3) }), { dictionary: zeros(4) }),
  () => zlib.gunzipSync(Buffer.concat([zlib.gzipSync('a'), Buffer.from('junk')])),
  () => zlib.crc32(1),
  () => zlib.gzipSync('a'),
  () => dns.lookup(1, ignore),
  () => dns.lookup('localhost'),
  () => dns.lookup('localhost', 5, ignore),
  () => dns.lookup('localhost', { family: 5 }, ignore),
  () => dns.lookup('localhost', 'x', ignore),
  () => dns.lookup('localhost', { hints: 1 }, ignore),
  () => dns.lookup('localhost', { all: 1 }, ignore),
];

(async () => {
  for (const [index, call] of calls.entries()) {
    try {
      console.log(index, await call());
    } catch (error) {
      console.log(index, error.name, error.message, JSON.stringify({ ...error }));
    }
  }
})();
