'use strict';
// process.stdout and process.stderr. Every program prints, so they load neither streams nor Buffer.

const { nextTick } = require('../core/callbacks');
const EventEmitter = require('../node/events');

const native = binding('output');

/** @param {unknown} chunk @param {unknown} encoding @returns {string | Uint8Array} */
function dataOf(chunk, encoding) {
  if (typeof chunk === 'string') {
    const isPlain = typeof encoding !== 'string' || encoding === 'utf8' || encoding === '';
    return isPlain ? chunk : require('../node/buffer').Buffer.from(chunk, encoding);
  }
  if (ArrayBuffer.isView(chunk)) {
    return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  }
  const { codedError, invalidArgType } = require('../support/errors');
  if (chunk === null) {
    throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  }
  const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
  throw invalidArgType('chunk', expected, chunk);
}

/** Writes are synchronous, as Node's are to a file or a terminal. */
class WriteStream extends EventEmitter {
  /** @param {1 | 2} fd */
  constructor(fd) {
    super();
    this.fd = fd;
    this.writable = true;
    /** @type {{ columns: number, rows: number } | undefined} */
    const terminal = binding('process').terminal(fd);
    if (terminal) Object.assign(this, terminal, { isTTY: true });
  }

  /** @param {unknown} chunk @param {unknown} [encoding] @param {unknown} [callback] */
  write(chunk, encoding, callback) {
    native.write(this.fd, dataOf(chunk, encoding));
    const afterWrite = typeof encoding === 'function' ? encoding : callback;
    if (typeof afterWrite === 'function') nextTick(afterWrite, null);
    return true;
  }

  /** The descriptor stays open, as Node's does. @param {unknown[]} args */
  end(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    this.write(args[0] ?? '', args[1], callback);
    return this;
  }

  cork() {}
  uncork() {}
}

module.exports = { WriteStream };
