'use strict';
// Buffer's methods for text and for runs of bytes.

const errors = require('../support/errors');
const { checkBytes, checkOffset } = require('./checks');
const { bytesOf, encodingNamed, wholeUtf8Length } = require('./encodings');

const { checkType, codedError, invalidArgType, invalidArgValue, outOfRange } = errors;
const { fill: fillWithByte, indexOf: indexOfByte, subarray } = Uint8Array.prototype;

/** What require('buffer').INSPECT_MAX_BYTES reads and sets. */
const printing = { maxBytes: 50 };

/** @param {any} value */
const toInteger = (value) => Math.trunc(value) || 0;

/** @param {Uint8Array} first @param {Uint8Array} second */
function compareBytes(first, second) {
  const length = Math.min(first.length, second.length);
  for (let index = 0; index < length; index++) {
    if (first[index] !== second[index]) return first[index] < second[index] ? -1 : 1;
  }
  return Math.sign(first.length - second.length);
}

/** @param {Uint8Array} bytes @param {Uint8Array} wanted @param {number} start */
function matchesAt(bytes, wanted, start) {
  let index = 0;
  while (index < wanted.length && bytes[start + index] === wanted[index]) index++;
  return index === wanted.length;
}

/** @param {unknown} value @param {unknown} encoding */
function bytesToFind(value, encoding) {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return encodingNamed(encoding).encode(value);
  if (value instanceof Uint8Array) return value;
  const expected = 'one of type number or string or an instance of Buffer or Uint8Array';
  throw invalidArgType('value', expected, value);
}

/**
 * @param {Uint8Array} bytes
 * @param {unknown} value
 * @param {any} offset
 * @param {unknown} encoding
 * @param {1 | -1} direction
 * @returns {number}
 */
function search(bytes, value, offset, encoding, direction) {
  if (typeof offset === 'string') return search(bytes, value, undefined, offset, direction);
  const wanted = bytesToFind(value, encoding);
  const last = bytes.length - wanted.length;
  let start = Math.trunc(offset);
  if (Number.isNaN(start)) start = direction > 0 ? 0 : bytes.length;
  if (start < 0) start += bytes.length;
  if (wanted.length === 0) return Math.max(0, Math.min(start, last));

  start = direction > 0 ? Math.max(start, 0) : Math.min(start, last);
  for (; start >= 0 && start <= last; start += direction) {
    if (direction > 0) start = indexOfByte.call(bytes, wanted[0], start);
    if (start < 0 || matchesAt(bytes, wanted, start)) return start;
  }
  return -1;
}

/** @param {Uint8Array} bytes @param {Uint8Array} pattern */
function repeatInto(bytes, pattern) {
  bytes.set(subarray.call(pattern, 0, bytes.length));
  for (let filled = pattern.length; filled < bytes.length; filled *= 2) {
    bytes.copyWithin(filled, 0, filled);
  }
}

/** @param {Uint8Array} bytes @param {number} size */
function swap(bytes, size) {
  if (bytes.length % size !== 0) {
    const message = `Buffer size must be a multiple of ${8 * size}-bits`;
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
    }
  }
  return bytes;
}

/** @type {Record<PropertyKey, (this: any, ...operands: any[]) => any>} */
const methods = {
  /** @this {any} @param {unknown} encoding */
  toString(encoding, start = 0, end = Infinity) {
    const isWhole = start === 0 && end >= this.length;
    const [from, to] = [start, end].map((position) => Math.max(0, toInteger(position)));
    const bytes = isWhole ? this : this.subarray(from, to);
    return bytes.length === 0 ? '' : encodingNamed(encoding).decode(bytes);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  /** Never writes part of a character. */
  write(text, offset = 0, length = undefined, encodingName = undefined) {
    if (typeof offset === 'string' && length === undefined) return this.write(text, 0, offset);
    if (typeof length === 'string') return this.write(text, offset, undefined, length);
    checkOffset(offset, 'offset', this.length);
    if (length !== undefined) checkOffset(length, 'length', this.length);
    const { name, encode } = encodingNamed(encodingName || undefined);
    if (typeof text !== 'string') {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    }
    const part = encode(text).subarray(0, Math.min(length ?? Infinity, this.length - offset));
    let count = part.length;
    if (name === 'utf8') count = wholeUtf8Length(part);
    if (name === 'utf16le') count -= count % 2;
    this.set(part.subarray(0, count), offset);
    return count;
  },

  fill(value, offset = 0, end = undefined, encoding = undefined) {
    const isText = typeof value === 'string';
    if (isText && typeof offset === 'string') return this.fill(value, 0, this.length, offset);
    if (isText && typeof end === 'string') return this.fill(value, offset, this.length, end);
    if (isText && encoding != null) checkType(encoding, 'string', 'encoding');
    const { encode } = encodingNamed((isText && encoding) || undefined);
    checkOffset(offset, 'offset');
    if (end === undefined) end = this.length;
    checkOffset(end, 'end', this.length);
    if (value === '' || !(isText || ArrayBuffer.isView(value))) {
      return fillWithByte.call(this, value, offset, end);
    }
    const pattern = isText ? encode(value) : bytesOf(value);
    if (offset >= end) return this;
    if (pattern.length === 0) throw invalidArgValue('value', value);
    repeatInto(this.subarray(offset, end), pattern);
    return this;
  },

  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = Infinity) {
    checkBytes(target, 'target');
    const [to, from, end] = [targetStart, sourceStart, sourceEnd].map((position) =>
      toInteger(Math.floor(position)),
    );
    if (to < 0) throw outOfRange('targetStart', '>= 0', to);
    checkOffset(from, 'sourceStart', this.length);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    if (to >= target.length) return 0;
    const part = subarray.call(this, from, Math.min(end, from + target.length - to));
    target.set(part, to);
    return part.length;
  },

  equals(other) {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && compareBytes(this, other) === 0;
  },

  compare(target, targetStart = 0, targetEnd = target?.length, start = 0, end = undefined) {
    checkBytes(target, 'target');
    checkOffset(targetStart, 'targetStart');
    checkOffset(targetEnd, 'targetEnd', target.length);
    checkOffset(start, 'sourceStart');
    if (end !== undefined) checkOffset(end, 'sourceEnd', this.length);
    return compareBytes(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  },

  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, 1);
  },
  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, -1);
  },
  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, 1) >= 0;
  },

  /** Unlike a typed array's, this shares memory. */
  slice(start, end) {
    return this.subarray(start, end);
  },

  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },

  inspect(_depth, options) {
    const hidden = this.length - printing.maxBytes;
    let text = this.toString('hex', 0, printing.maxBytes).replace(/..(?!$)/g, '$& ');
    if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
    const keys = options ? require('../inspect/internals').getOwnNonIndexProperties(this) : [];
    if (keys.length > 0) {
      const extras = Object.fromEntries(keys.map((key) => [key, this[key]]));
      const oneLine = { ...options, breakLength: Infinity, compact: true };
      const shown = require('util').inspect(extras, oneLine).slice('{ '.length, -' }'.length);
      text += text ? `, ${shown}` : shown;
    }
    return `<${this.constructor.name} ${text}>`;
  },
};
// Undocumented, but libraries call them, and so does the formatter.
for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  methods[`${name}Slice`] = function (start, end) {
    return Reflect.apply(methods.toString, this, [name, start, end]);
  };
  methods[`${name}Write`] = function (text, offset, length) {
    return methods.write.call(this, text, offset, length, name);
  };
}
methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

module.exports = { methods, compareBytes, printing };
