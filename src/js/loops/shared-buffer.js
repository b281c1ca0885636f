'use strict';
// SharedArrayBuffer. The engine's own cannot be handed to another engine, so ours is an ArrayBuffer
// over a block of src/runtime/loops/shared_memory.c, with a prototype of its own.

const { getterOf } = require('../language/intrinsics');

const native = binding('shared_memory');

const LARGEST_LENGTH = 2 ** 32;
const lengthOf = getterOf(ArrayBuffer.prototype, 'byteLength');

/** @type {WeakSet<object>} */
const sharedBuffers = new WeakSet();

/** @param {any} value */
const isShared = (value) => sharedBuffers.has(value);

/** @param {unknown} receiver @param {string} member @returns {any} */
function checked(receiver, member) {
  if (isShared(receiver)) return receiver;
  throw new TypeError(
    `Method SharedArrayBuffer.prototype.${member} called on incompatible receiver`,
  );
}

class SharedArrayBuffer {
  /** @param {unknown} length @param {{ maxByteLength?: number }} [options] */
  constructor(length, options = undefined) {
    const size = Math.trunc(Number(length)) || 0;
    if (size < 0 || size > LARGEST_LENGTH) throw new RangeError('Array buffer allocation failed');
    if (options?.maxByteLength !== undefined) {
      throw require('../support/errors').unsupported('a growable SharedArrayBuffer');
    }
    return markAsShared(native.allocate(size), new.target.prototype);
  }

  /** @returns {number} */
  get byteLength() {
    return lengthOf(checked(this, 'byteLength'));
  }
  get maxByteLength() {
    return this.byteLength;
  }
  get growable() {
    return false;
  }

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    const part = new Uint8Array(checked(this, 'slice')).subarray(start, end);
    /** @type {any} */
    const copy = new SharedArrayBuffer(part.length);
    new Uint8Array(copy).set(part);
    return copy;
  }
}
Object.defineProperty(SharedArrayBuffer.prototype, Symbol.toStringTag, {
  value: 'SharedArrayBuffer',
  configurable: true,
});

/** @param {ArrayBuffer} buffer One that C has made over a block. @returns {any} */
function markAsShared(buffer, prototype = SharedArrayBuffer.prototype) {
  sharedBuffers.add(buffer);
  return Object.setPrototypeOf(buffer, prototype);
}

module.exports = { SharedArrayBuffer, isShared, markAsShared };
