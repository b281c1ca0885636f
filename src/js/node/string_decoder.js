'use strict';
// Decodes a stream of chunks without splitting a character between two results.

const { Buffer } = require('../buffer/buffer');
const { bytesOf, decodableLength, encodingNamed } = require('../buffer/encodings');
const { invalidArgType } = require('../support/errors');

const HELD = Symbol('held');

/**
 * Not a class, since older code inherits with `StringDecoder.call(this)`.
 * @this {any}
 * @param {unknown} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = encodingNamed(encoding || undefined).name;
  Object.defineProperty(this, HELD, { value: new Uint8Array(0), writable: true });
}

/** @this {any} @param {unknown} chunk @returns {string} */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) {
    throw invalidArgType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
  }
  const held = this[HELD];
  const bytes = held.length > 0 ? Buffer.concat([held, bytesOf(chunk)]) : bytesOf(chunk);
  const length = decodableLength(this.encoding, bytes);
  this[HELD] = new Uint8Array(bytes.subarray(length));
  return encodingNamed(this.encoding).decode(bytes.subarray(0, length));
};

/** @this {any} @param {unknown} [chunk] @returns {string} */
StringDecoder.prototype.end = function end(chunk) {
  const text = chunk === undefined ? '' : this.write(chunk);
  const rest = encodingNamed(this.encoding).decode(this[HELD]);
  this[HELD] = new Uint8Array(0);
  return text + rest;
};

module.exports = { StringDecoder };
