'use strict';
// Takes the bytes of an outgoing message to its socket, or holds them until it has one.

const { Buffer } = require('../buffer/buffer');
const { Cost, spend } = require('../core/journal');

/** @typedef {import('./outgoing').OutgoingMessage} Message */
/** A string stands for its UTF-8. @typedef {string | Uint8Array} Chunk */
/** @typedef {{ chunks: Chunk[], callback?: Function }} Piece */

const NOT_ASCII = /[\x80-\uffff]/;

/** @param {Chunk} chunk @returns {number} */
const sizeOf = (chunk) =>
  typeof chunk === 'string' && NOT_ASCII.test(chunk) ? Buffer.byteLength(chunk) : chunk.length;

/** Fields are sent as Latin-1. @param {string} text @returns {Chunk} */
const fieldChunk = (text) => (NOT_ASCII.test(text) ? Buffer.from(text, 'latin1') : text);

/** @param {Message} message */
const ownsSocket = (message) => message.socket?._httpMessage === message && message.socket.writable;

/** @param {any} socket A net.Socket, or any other stream. @param {Chunk[]} chunks @param {Function} [callback] */
function write(socket, chunks, callback) {
  if (socket._writeChunks) return socket._writeChunks(chunks.length > 0 ? chunks : [''], callback);
  return socket.write(Buffer.concat(chunks.map((chunk) => Buffer.from(chunk))), callback);
}

/** Writes what was held back. Returns whether the socket has room for more. @param {Message} message */
function release(message) {
  const { socket, outputData: pieces } = message;
  if (pieces.length > 0) {
    message.outputData = [];
    message.outputSize = 0;
    if (pieces.length > 1) socket.cork();
    for (let at = 0; at < pieces.length; at++)
      write(socket, pieces[at].chunks, pieces[at].callback);
    if (pieces.length > 1) socket.uncork();
  }
  return !socket.writableNeedDrain;
}

/**
 * Sends bytes as they are. Returns whether there is room for more.
 * @param {Message} message
 * @param {Chunk[]} chunks
 * @param {Function} [callback]
 * @returns {boolean}
 */
function sendRaw(message, chunks, callback) {
  if (message.socket?.destroyed) return false;
  if (ownsSocket(message)) {
    if (message.outputData.length > 0) release(message);
    return write(message.socket, chunks, callback);
  }
  message.outputData.push({ chunks, callback });
  for (let index = 0; index < chunks.length; index++) message.outputSize += chunks[index].length;
  return message.outputSize < message.writableHighWaterMark;
}

/** Like sendRaw, but after the head if that has yet to go. @type {typeof sendRaw} */
function send(message, chunks, callback) {
  if (message._headerSent) return sendRaw(message, chunks, callback);
  const head = message._header ?? '';
  message._headerSent = true;
  spend(Cost.httpWriteHead);
  // As in Node, a head that goes out with a plain string takes that string's encoding.
  if (typeof chunks[0] === 'string' && !message.chunkedEncoding) chunks[0] = head + chunks[0];
  else chunks.unshift(fieldChunk(head));
  return sendRaw(message, chunks, callback);
}

/** Called when the message gets its socket, and when that drains. @param {Message} message */
function flush(message) {
  if (!ownsSocket(message) || !release(message)) return;
  if (message.finished || !message._needDrain) return;
  message._needDrain = false;
  message.emit('drain');
}

module.exports = { sizeOf, fieldChunk, sendRaw, send, flush };
