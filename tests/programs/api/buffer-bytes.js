const { show } = require('./support/report');
const { isUtf8, isAscii } = require('buffer');
const { StringDecoder } = require('string_decoder');
const hello = () => Buffer.from('hello world');
const written = (size, write) => { const buffer = Buffer.alloc(size); return [write(buffer), buffer]; };

for (const encoding of ['utf8', 'UTF-16LE', 'latin1', 'ascii', 'hex', 'base64', 'base64url']) {
  const bytes = Buffer.from('aé€🎉\0ÿ?>');
  const text = bytes.toString(encoding);
  const decoder = new StringDecoder(encoding);
  const pieces = [...bytes].map((byte) => decoder.write(Buffer.of(byte)));
  console.log(encoding, JSON.stringify([text, pieces.join('') + decoder.end() === text]), Buffer.from(text, encoding), Buffer.byteLength(text, encoding));
}
show([
  () => ['YQ==YQ==', 'Y Q\n*Y', '=YQ', '-_-_', 'Y', ''].map((text) => Buffer.from(text, 'base64')),
  () => [Buffer.from('abzcd', 'hex'), Buffer.from('\ud800'), Buffer.from('')],
  () => [[0xff], [0xe2, 0x82], [0xf0, 0x9f, 0x8e, 97], [0xed, 0xa0, 0x80], [0xc0, 0x80]].map((bytes) => Buffer.from(bytes).toString()),
  () => [Buffer.from([257, -1, '3']), Buffer.from(Uint16Array.of(258)), Buffer.from(new String('a')), Buffer.from(hello().toJSON())],
  () => Buffer.copyBytesFrom(Uint16Array.of(1, 2, 3), 1, 1),
  () => { const memory = new ArrayBuffer(4); Buffer.from(memory, 1, 2).fill(9); return memory; },
  () => { const buffer = hello(); buffer.slice(1, -1).fill('.'); return `${buffer}`; },
  () => [hello().subarray(9), hello().map((byte) => byte + 1).length, hello() instanceof Uint8Array, Buffer.isBuffer(hello().filter(Boolean))],
  () => [Buffer.alloc(5, 'ab'), Buffer.alloc(3, 'YQ', 'base64'), Buffer.alloc(2, 257), Buffer.alloc(4).fill(Buffer.of(1, 2), 1)],
  () => [Buffer.concat([hello(), hello()], 13).toString(), Buffer.concat([Buffer.of(1)], 2)],
  () => [hello().toString('utf8', 6), hello().toString('hex', -1, 2), hello().toString('utf8', 5, 1)],
  () => [written(4, (buffer) => buffer.write('a€€')), written(3, (buffer) => buffer.write('ab', 'ucs2')), written(3, (buffer) => buffer.write('ffee', 2, 'hex'))],
  () => written(4, (buffer) => hello().copy(buffer, 1, 6)),
  () => [hello().indexOf('o'), hello().indexOf('o', -4), hello().lastIndexOf('o', 6), hello().indexOf(108), hello().includes('6f20', 'hex'), hello().indexOf('', 99), hello().indexOf('ld!')],
  () => [hello().equals(hello()), Buffer.compare(Buffer.of(1), Buffer.of(1, 0)), hello().compare(Buffer.from('world'), 0, 5, 6)],
  () => [Buffer.of(1, 2, 3, 4).swap16(), Buffer.of(1, 2, 3, 4).swap32()],
  () => written(8, (buffer) => [buffer.writeInt16BE(-2), buffer.writeUint32LE(0xdeadbeef, 2), buffer.readInt8(), buffer.readInt32LE(2), buffer.readUIntBE(0, 6), buffer.readIntLE(3, 3)]),
  () => written(8, (buffer) => [buffer.writeDoubleLE(0.1), buffer.readDoubleLE(), buffer.readFloatBE(4), buffer.readBigInt64BE()]),
  () => written(8, (buffer) => [buffer.writeBigInt64LE(-2n), buffer.readBigUInt64LE(), buffer.writeIntBE(-(2 ** 40), 0, 6)]),
  () => [Object.assign(hello(), { x: 1 }), Buffer.alloc(60), Buffer.alloc(0), JSON.stringify(Buffer.of(1))],
  () => [isUtf8(hello()), isUtf8(Buffer.of(0xff)), isAscii(Buffer.from('é')), Buffer.isEncoding('Hex')],
  () => Buffer.from(1),
  () => Buffer.from('a', 'x'),
  () => Buffer.from(new ArrayBuffer(2), 1, 3),
  () => Buffer.alloc(2 ** 40),
  () => Buffer.alloc(3, 'zz', 'hex'),
  () => Buffer.concat([1]),
  () => hello().write('a', 100),
  () => hello().indexOf({}),
  () => hello().swap16(),
  () => hello().readUInt8(20),
  () => Buffer.alloc(1).readUInt32BE(),
  () => hello().writeInt16BE(1e6),
  () => hello().writeIntBE(1e16, 0, 5),
  () => hello().writeBigInt64BE(2n ** 63n),
]);
