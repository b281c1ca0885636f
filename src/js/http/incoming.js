'use strict';
// IncomingMessage: a request as a server reads it, or a response as a client does.

const { Readable, finished } = require('stream');
const { nextTick } = require('../core/callbacks');
const { groupFields, joinFields } = require('./fields');
const { previewBy } = require('./previews');

const MOST_HEADERS = 1000;

/** Views of the raw fields, each made when it is first read. */
const HEADERS = Symbol('kHeaders');
const TRAILERS = Symbol('kTrailers');

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket?._readableState?.flowing === false && socket.readable && !socket._paused) {
    socket.resume();
  }
}

/** An error that nobody listens for is dropped. @param {any} message @param {unknown} error @param {Function} done */
function closeMessage(message, error, done) {
  done(message.listenerCount('error') > 0 ? error : null);
}

class IncomingMessage extends Readable {
  /** @param {any} socket */
  constructor(socket) {
    super(socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
    // The stream must not read ahead of the program, which may never want the body.
    /** @type {any} */ (this)._readableState.readingMore = true;
    this.socket = socket;
    /** @type {number | null} */
    this.httpVersionMajor = null;
    /** @type {number | null} */
    this.httpVersionMinor = null;
    /** @type {string | null} */
    this.httpVersion = null;
    this.complete = false;
    /** @type {string[]} */
    this.rawHeaders = [];
    /** @type {string[]} */
    this.rawTrailers = [];
    this.joinDuplicateHeaders = false;
    this.aborted = false;
    /** @type {boolean | null} */
    this.upgrade = null;
    this.url = '';
    /** @type {string | null} */
    this.method = null;
    /** @type {number | null} */
    this.statusCode = null;
    /** @type {string | null} */
    this.statusMessage = null;
    this.client = socket;
    this._consuming = false;
    this._dumped = false;
    /** @type {Record<string, any> | null} */
    this[HEADERS] = null;
    /** @type {Record<string, any> | null} */
    this[TRAILERS] = null;
  }

  get connection() {
    return this.socket;
  }
  set connection(socket) {
    this.socket = socket;
  }
  get headers() {
    return (this[HEADERS] ??= joinFields(this.rawHeaders, this.joinDuplicateHeaders));
  }
  set headers(headers) {
    this[HEADERS] = headers;
  }
  get trailers() {
    return (this[TRAILERS] ??= joinFields(this.rawTrailers, this.joinDuplicateHeaders));
  }
  set trailers(trailers) {
    this[TRAILERS] = trailers;
  }
  get headersDistinct() {
    return groupFields(this.rawHeaders);
  }
  get trailersDistinct() {
    return groupFields(this.rawTrailers);
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  _read() {
    if (!this._consuming) /** @type {any} */ (this)._readableState.readingMore = false;
    this._consuming = true;
    if (!this.complete) resumeSocket(this.socket);
  }

  /** @param {Error | null} error @param {Function} done */
  _destroy(error, done) {
    const { socket } = this;
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted || !socket || socket.destroyed) {
      nextTick(closeMessage, this, error, done);
      return;
    }
    socket.destroy(error);
    const stopWatching = finished(socket, (failure) => {
      stopWatching();
      const isOwnDoing = failure?.code === 'ERR_STREAM_PREMATURE_CLOSE';
      nextTick(closeMessage, this, (!isOwnDoing && failure) || error, done);
    });
  }

  /** Throws the body away, so that the connection can go on to the next message. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  }
}

/**
 * @param {IncomingMessage} message
 * @param {import('./parser').Head} head
 * @param {{ maxHeadersCount?: number | null, joinDuplicateHeaders?: boolean }} options
 */
function receiveHead(message, { method, target, status, major, minor, fields, upgrades }, options) {
  const mostFields = 2 * (options.maxHeadersCount ?? MOST_HEADERS);
  message.httpVersionMajor = major;
  message.httpVersionMinor = minor;
  message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
  message.joinDuplicateHeaders = options.joinDuplicateHeaders ?? false;
  message.upgrade = upgrades === 1;
  message.rawHeaders = fields;
  if (mostFields > 0 && fields.length > mostFields) {
    message.headers = joinFields(fields.slice(0, mostFields), message.joinDuplicateHeaders);
  }
  if (method) {
    message.method = method;
    message.url = target;
  } else {
    message.statusCode = status;
    message.statusMessage = target;
  }
}

/** @param {IncomingMessage} message @param {Uint8Array} bytes */
function receiveBody(message, bytes) {
  if (!message._dumped && !message.push(bytes)) message.socket?.pause();
}

/** @param {IncomingMessage} message @param {string[]} trailers */
function receiveEnd(message, trailers) {
  message.complete = true;
  if (trailers.length > 0) {
    message.rawTrailers = trailers;
    message[TRAILERS] = null;
  }
  message.push(null);
  resumeSocket(message.socket);
}

previewBy(IncomingMessage, ['method', 'url', 'statusCode']);

module.exports = { IncomingMessage, receiveHead, receiveBody, receiveEnd };
