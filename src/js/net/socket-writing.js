'use strict';
// The methods of net.Socket that write.

const { Buffer } = require('../buffer/buffer');
const { nextTick } = require('../core/callbacks');
const { Duplex } = require('../node/stream');
const { codedError } = require('../support/errors');
const { socketClosed, streamError } = require('./errors');

/** More chunks than this are joined first, as they become the arguments of one call. */
const MOST_CHUNKS = 1024;

/** Stands in the stream's queue for bytes that the handle already has. */
const ALREADY_HANDED_OVER = Buffer.alloc(0);

/** @typedef {(error?: Error | null) => void} Callback */

/** @param {any} chunk @param {any} encoding @returns {string | Uint8Array} */
function encode(chunk, encoding) {
  const isReady = typeof chunk !== 'string' || encoding === 'utf8' || encoding === 'utf-8';
  return isReady ? chunk : Buffer.from(chunk, encoding);
}

/** @param {any[]} chunks */
const fewChunks = (chunks) =>
  chunks.length > MOST_CHUNKS ? [Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)))] : chunks;

/** @param {any} socket @param {Callback} callback @param {number | null} status */
function finishWrite(socket, callback, status) {
  if (status !== null) return callback(status < 0 ? streamError(status, 'write') : null);
  socket._handle.writeRest((/** @type {number} */ laterStatus) => {
    socket._unrefTimer();
    finishWrite(socket, callback, laterStatus);
  });
}

/** @param {any} socket @param {(string | Uint8Array)[]} chunks @param {Callback} callback */
function sendOnceConnected(socket, chunks, callback) {
  function onClose() {
    const message = 'Socket closed before the connection was established';
    socket._unsent = null;
    callback(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  }
  socket._unsent = chunks;
  socket.once('close', onClose);
  socket._onceConnected(() => {
    socket.off('close', onClose);
    socket._unsent = null;
    send(socket, chunks, callback);
  });
}

/** @param {any} socket @param {(string | Uint8Array)[]} chunks @param {Callback} callback */
function send(socket, chunks, callback) {
  if (socket.connecting) return sendOnceConnected(socket, chunks, callback);
  if (!socket._handle?.id) return callback(socketClosed());
  socket._unrefTimer();
  finishWrite(socket, callback, socket._handle.write(fewChunks(chunks)));
}

/** @type {ThisType<any> & Record<string, unknown>} */
const writing = {
  /** @param {unknown} chunk @param {any} encoding @param {any} callback */
  write(chunk, encoding, callback) {
    if (!this.writableEnded || this.allowHalfOpen || !this.readableEnded) {
      return Duplex.prototype.write.call(this, chunk, encoding, callback);
    }
    const error = new Error('This socket has been ended by the other party');
    const done = typeof encoding === 'function' ? encoding : callback;
    Object.assign(error, { code: 'EPIPE' });
    if (typeof done === 'function') nextTick(done, error);
    this.destroy(error);
    return false;
  },

  /**
   * Like a corked write() of each, with strings as UTF-8, but past the stream's queue while that is
   * empty. `callback` and the result are those of write().
   * @param {(string | Uint8Array)[]} chunks At least one.
   * @param {Callback} [callback]
   */
  _writeChunks(chunks, callback) {
    const { corked, writing: isWriting, length } = this._writableState;
    const isClear = this.writable && !corked && !isWriting && length === 0 && !this.connecting;
    if (isClear && this._handle?.id) {
      this._unrefTimer();
      this._statusHandedOver = this._handle.write(fewChunks(chunks));
      if (this._statusHandedOver === 0) {
        if (callback) nextTick(callback, null);
        return true;
      }
      this.write(ALREADY_HANDED_OVER, callback);
      // The stream does not know how much waits, so it is told that 'drain' is due.
      this._writableState.needDrain = true;
      return false;
    }
    this.cork();
    for (const chunk of chunks.slice(0, -1)) this.write(chunk, 'utf8');
    const hasRoom = this.write(chunks[chunks.length - 1], 'utf8', callback);
    this.uncork();
    return hasRoom;
  },

  /** @param {any} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    if (chunk === ALREADY_HANDED_OVER) finishWrite(this, callback, this._statusHandedOver);
    else send(this, [encode(chunk, encoding)], callback);
  },

  /** @param {{ chunk: any, encoding: string }[]} entries @param {Callback} callback */
  _writev(entries, callback) {
    const chunks = entries.map(({ chunk, encoding }) => encode(chunk, encoding));
    send(this, chunks, callback);
  },

  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) this._onceConnected(() => this._final(callback));
    else if (this._handle?.id) this._handle.shutDown(() => callback());
    else callback();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  get bytesWritten() {
    /** @type {{ chunk: any, encoding?: any }[]} */
    const queued = this.writableBuffer;
    if (!queued) return undefined;
    let total = this._bytesWrittenBefore + (this._handle?.bytesWritten ?? 0);
    for (const { chunk, encoding } of queued) total += Buffer.byteLength(chunk, encoding);
    for (const chunk of this._unsent ?? []) total += Buffer.byteLength(chunk);
    return total;
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },
};

module.exports = { writing };
