'use strict';
// process.stdout and process.stderr. Every program prints, so text loads neither streams nor Buffer.

const EventEmitter = require('../node/events');
const { inheritWhenUsed } = require('../stream/deferred');

const native = require('./output');

/** A Writable whose writes are synchronous, as Node's are to a file or a terminal. */
class WriteStream extends EventEmitter {
  /** @param {1 | 2} fd */
  constructor(fd) {
    super();
    this.fd = fd;
    this._isStdio = true;
  }

  /** @this {any} @param {unknown} chunk @param {unknown[]} rest An encoding, a callback or both. */
  write(chunk, ...rest) {
    const isPlain = typeof chunk === 'string' && rest.length === 0;
    if (!isPlain || (Object.hasOwn(this, '_writableState') && !this.#isOpen())) {
      return Reflect.apply(require('../node/stream').Writable.prototype.write, this, [
        chunk,
        ...rest,
      ]);
    }
    native.write(this.fd, chunk);
    return true;
  }

  /** @this {any} */
  #isOpen() {
    return this.writable && this.writableCorked === 0;
  }

  /** @param {Uint8Array} bytes @param {string} _encoding @param {() => void} done */
  _write(bytes, _encoding, done) {
    native.write(this.fd, bytes);
    done();
  }

  /** The descriptor stays open, and takes more writes. @this {any} @param {unknown} error @param {Function} done */
  _destroy(error, done) {
    done(error);
    this._undestroy();
  }
}

inheritWhenUsed(WriteStream, 'Writable');

/** @param {1 | 2} fd */
function openOutput(fd) {
  const isTerminal = binding('process').terminal(fd) !== undefined;
  return isTerminal ? new (require('./terminal').WriteStream)(fd) : new WriteStream(fd);
}

module.exports = { WriteStream, openOutput };
