// Digests, derived keys and ciphers have Node's values.
const crypto = require('crypto');
const { promisify } = require('util');

for (const name of ['MD5', 'RSA-SHA256', 'sha512-256', 'sha3-224', 'shake128', 'ripemd160']) {
  console.log(name, crypto.hash(name, 'é', 'base64url'));
}
const start = crypto.createHash('sha1').update('6162', 'hex');
console.log(start.copy().update(new Uint16Array([99])).digest(), start.digest('hex'));
console.log(crypto.createHash('shake256', { outputLength: 3 }).digest());
console.log(crypto.createHmac('sha256', '').digest('hex'), crypto.getHashes().includes('md4'));
console.log(crypto.pbkdf2Sync('', '', 2, 0, 'md5'), crypto.pbkdf2Sync('', '', 2, 21, 'sha1'));
console.log(crypto.hkdfSync('md5', '', '', '', 2), crypto.scryptSync('', '', 4, { cost: 16, p: 2 }));

const key = Buffer.alloc(32, 7);
for (const [name, ivLength] of [['aes-256-cbc', 16], ['aes-256-gcm', 12], ['aes-256-ecb', 0]]) {
  const iv = ivLength ? Buffer.alloc(ivLength, 1) : null;
  const cipher = crypto.createCipheriv(name, key, iv);
  const decipher = crypto.createDecipheriv(name, key, iv);
  if (ivLength === 12) for (const each of [cipher, decipher]) each.setAAD(Buffer.from('head'));
  const secret = cipher.update('fifteen letters€ and more', 'utf8', 'base64') + cipher.final('base64');
  if (ivLength === 12) console.log(decipher.setAuthTag(cipher.getAuthTag()) === decipher);
  console.log(secret, decipher.update(secret, 'base64', 'utf8') + decipher.final('utf8'));
}

(async () => {
  const password = Buffer.from('changed while it waits');
  const derived = promisify(crypto.pbkdf2)(password, 'salt', 10, 4, 'sha256');
  password.fill(0);
  console.log(await derived);
  console.log(await promisify(crypto.scrypt)('a', 'b', 4, { N: 64 }));
  console.log(await promisify(crypto.hkdf)('sha256', 'key', 'salt', 'info', 4));
  console.log(await globalThis.crypto.subtle.digest({ name: 'sha-1' }, new Uint8Array(1)));
})();
