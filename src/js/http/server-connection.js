'use strict';
// One connection of a server: reads its requests, and sends their responses in the same order.

const { nextTick } = require('../core/callbacks');
const { now } = require('../core/clock');
const { setTimeout } = require('../core/timers');
const { continueAfterDrain, firstListener } = require('../net/handle');
const { STATUS_CODES } = require('./constants');
const { dispatch } = require('./dispatch');
const { connectionReset } = require('./errors');
const { receiveBody, receiveEnd, receiveHead } = require('./incoming');
const { listenTo, showReadsAs } = require('./listening');
const { flush } = require('./output');
const { Parser, parseError } = require('./parser');

const requests = binding('requests');

/** A server waits this much longer than it tells clients, so that they hang up first. */
const KEEP_ALIVE_MARGIN = 1000;
/** A connection is not read while this many of its requests wait for their responses. */
const MOST_UNANSWERED = 1024;

/** Any other fault of a client is a 400. @type {Record<string, number>} */
const STATUS_BY_ERROR = {
  HPE_HEADER_OVERFLOW: 431,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  ERR_HTTP_REQUEST_TIMEOUT: 408,
};

/**
 * @typedef {object} Exchange
 * @property {any} request
 * @property {any} response
 * @property {number} served What the trace knows it by.
 */

/** @param {any} response */
function closeResponse(response) {
  if (response._closed) return;
  response.destroyed = true;
  response._closed = true;
  response.emit('close');
}

/** @this {any} A socket. */
function closeCurrentResponse() {
  if (this._httpMessage) closeResponse(this._httpMessage);
}

class ServerConnection {
  #server;
  #parser;
  #onGone;
  /** The requests that lack a whole response, oldest first. @type {Exchange[]} */
  #exchanges = [];
  /** The request whose body is being read. @type {any} */
  #request = null;
  #requestCount = 0;
  #hasFailed = false;
  /** When the request that is being read began, once it has been waited for. @type {number | null} */
  #waitingSince = now();
  /** When the wait for another request began. @type {number | null} */
  #idleSince = null;
  /** @type {any} */
  #idleTimer = null;

  #giveBack;
  #onFinish = () => this.#finishExchange();

  /** @param {any} server @param {any} socket @param {() => void} onGone */
  constructor(server, socket, onGone) {
    this.#server = server;
    this.#parser = new Parser('request', server);
    this.#onGone = onGone;
    this.socket = socket;
    socket.server = server;
    socket._httpMessage = null;
    socket._paused = false;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.#giveBack = listenTo(socket, (bytes) => this.#read(bytes), {
      end: () => this.#readEnd(),
      drain: () => this.#drain(),
      timeout: () => this.#timeOut(),
      error: (error) => this.#hasFailed || this.fail(error),
      close: () => this.#close(),
    });
    showReadsAs(socket, firstListener(server, 'request'));
  }

  /** Whether a request is only partly there, or the first has yet to come. */
  get isReading() {
    return this.#waitingSince !== null || this.#request !== null;
  }

  get isIdle() {
    return !this.isReading && (this.socket._httpMessage?.finished ?? true);
  }

  /** Whether the client has taken too long over its request. @param {number} time */
  isOverdue(time) {
    const { headersTimeout, requestTimeout } = this.#server;
    const waited = time - (this.#waitingSince ?? time);
    if (this.#request === null && headersTimeout > 0 && waited > headersTimeout) return true;
    return requestTimeout > 0 && waited > requestTimeout;
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    const acceptsUpgrade = this.#server.listenerCount('upgrade') > 0;
    this.#takeParts(this.#parser.parseRequests(bytes, acceptsUpgrade), bytes);
  }

  /** @param {import('./parser').Part[]} parts @param {any} [bytes] */
  #takeParts(parts, bytes) {
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (part.kind === 'head') this.#takeHead(part);
      else if (part.kind === 'body')
        receiveBody(this.#request, bytes.subarray(part.start, part.end));
      else if (part.kind === 'end') this.#takeEnd(part.fields);
      else if (part.kind === 'start') this.#awaitRest();
      else if (part.kind === 'upgrade') this.#handOver(bytes.subarray(part.start));
      else this.fail(parseError(part, bytes));
      // Node runs ticks and microtasks after each piece of a body, even within one read.
      if (part.kind === 'body' && index + 1 < parts.length && this.socket._consumer) {
        const readRestOfRequest = () => this.#takeParts(parts.slice(index + 1), bytes);
        if (continueAfterDrain(readRestOfRequest)) return;
      }
    }
    if (this.#request !== null) this.#awaitRest();
  }

  #awaitRest() {
    if (this.#idleSince !== null) this.#idleSince = now();
    this.#waitingSince ??= now();
    this.#server._connectionWatch.start();
  }

  /** @param {import('./parser').Head} head */
  #takeHead(head) {
    const server = this.#server;
    const { socket } = this;
    const request = (this.#request = new server._IncomingMessage(socket));
    receiveHead(request, head, server);
    if (this.#idleSince !== null && server.timeout) socket.setTimeout(server.timeout);
    this.#idleSince = null;
    if (head.upgrades) return;

    const response = new server._ServerResponse(request, server);
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._uniqueHeaders = server._uniqueHeaders;
    response.shouldKeepAlive = head.keepsAlive === 1;
    response.on('finish', this.#onFinish);
    // Added late, since the program's listeners from 'connection' hear of a close first.
    if (this.#requestCount === 0) socket.on('close', closeCurrentResponse);
    if (this.#exchanges.length === 0) response.assignSocket(socket);
    else if (this.#isBackedUp()) this.#stopReading();

    const served = requests.serve(socket._tag, head.method, head.target);
    this.#exchanges.push({ request, response, served });
    dispatch(server, request, response, ++this.#requestCount);
  }

  /** @param {string[]} trailers */
  #takeEnd(trailers) {
    receiveEnd(this.#request, trailers);
    this.#waitingSince = null;
    if (!this.#request.upgrade) this.#request = null;
  }

  /** A client that sends requests and reads no responses must not fill the memory. */
  #isBackedUp() {
    return this.socket.writableNeedDrain || this.#exchanges.length >= MOST_UNANSWERED;
  }

  #stopReading() {
    this.socket._paused = true;
    this.socket.pause();
  }

  #readOnIfClear() {
    if (!this.socket._paused || this.#isBackedUp()) return;
    this.socket._paused = false;
    this.socket.resume();
  }

  #drain() {
    this.#readOnIfClear();
    if (this.socket._httpMessage) flush(this.socket._httpMessage);
  }

  #finishExchange() {
    const { socket } = this;
    const exchange = this.#exchanges.shift();
    if (!exchange) return;
    const { request, response, served } = exchange;
    requests.end(served, response.statusCode);
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    nextTick(closeResponse, response);
    if (response._last) (socket.destroySoon ?? socket.end).call(socket);
    else if (this.#exchanges.length === 0) this.#awaitRequest();
    else this.#exchanges[0].response.assignSocket(socket);
    this.#readOnIfClear();
  }

  #awaitRequest() {
    if (!this.#server.keepAliveTimeout) return;
    if (this.socket.timeout) this.socket.setTimeout(0);
    this.#idleSince = now();
    this.#idleTimer ??= this.#checkIdleIn(this.#server.keepAliveTimeout + KEEP_ALIVE_MARGIN);
  }

  /** One timer serves many requests: it looks how long the wait has really been. @param {number} delay */
  #checkIdleIn(delay) {
    const closeIdleConnection = () => {
      this.#idleTimer = null;
      if (this.#idleSince === null) return;
      const left = this.#idleSince + this.#server.keepAliveTimeout + KEEP_ALIVE_MARGIN - now();
      if (left >= 1) this.#idleTimer = this.#checkIdleIn(left);
      else this.socket.emit('timeout');
    };
    return setTimeout(closeIdleConnection, delay).unref();
  }

  #timeOut() {
    const { socket } = this;
    const targets = [this.#request, socket._httpMessage, this.#server];
    const heard = targets.filter((target) => target?.emit('timeout', socket));
    if (heard.length === 0) socket.destroy();
  }

  #readEnd() {
    this.#takeParts(this.#parser.finish());
    if (this.#hasFailed) return;
    const last = this.#exchanges.at(-1);
    if (last && this.#server.httpAllowHalfOpen) last.response._last = true;
    else this.socket.end();
  }

  /** @param {any} error */
  fail(error) {
    const { socket } = this;
    this.#hasFailed = true;
    this.#waitingSince = null;
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_BY_ERROR[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** Gives the socket to the program, for another protocol. @param {Uint8Array} firstBytes */
  #handOver(firstBytes) {
    const { socket } = this;
    const request = this.#request;
    this.#request = null;
    this.#giveBack();
    this.#retire();
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(event, request, socket, firstBytes)) socket.destroy();
  }

  #close() {
    this.#retire();
    for (const { request, response, served } of this.#exchanges.splice(0)) {
      requests.end(served, response._headerSent ? response.statusCode : 0, 'ECONNRESET');
      request.destroy(connectionReset('aborted'));
    }
  }

  #retire() {
    this.#idleTimer?.close();
    this.#onGone();
  }
}

module.exports = { ServerConnection };
