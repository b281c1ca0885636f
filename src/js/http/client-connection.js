'use strict';
// One connection of a client. It carries one request at a time, and reads the response to it.

const { nextTick } = require('../core/callbacks');
const { context } = require('../core/context');
const { firstListener } = require('../net/handle');
const { connectionReset } = require('./errors');
const { joinFields } = require('./fields');
const { IncomingMessage, receiveBody, receiveEnd, receiveHead } = require('./incoming');
const { listenTo, showReadsAs } = require('./listening');
const { flush } = require('./output');
const { Parser, parseError } = require('./parser');

/** @type {WeakMap<object, ClientConnection>} */
const connections = new WeakMap();

/** @param {any} request */
function closeRequest(request) {
  request.destroyed = true;
  request._closed = true;
  request.emit('close');
}

/** @param {any} request */
function freeSocket(request) {
  closeRequest(request);
  request.socket.emit('free');
}

/** @param {any} request @param {import('./parser').Head} head */
function inform(request, { status, target, major, minor, fields }) {
  if (status === 100) request.emit('continue');
  request.emit('information', {
    statusCode: status,
    statusMessage: target,
    httpVersion: `${major}.${minor}`,
    httpVersionMajor: major,
    httpVersionMinor: minor,
    headers: joinFields(fields, false),
    rawHeaders: fields,
  });
}

class ClientConnection {
  #socket;
  /** @type {Parser | undefined} */
  #parser;
  /** Null while the socket is free. @type {any} */
  #request = null;
  /** The response that is being read. @type {IncomingMessage | null} */
  #response = null;
  #hasTimedOut = false;

  #giveBack;
  #onResponseEnd = () => this.#endExchange();

  /** @param {any} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#giveBack = listenTo(socket, (bytes) => this.#read(bytes), {
      end: () => this.#readEnd(),
      drain: () => this.#request && flush(this.#request),
      timeout: () => this.#timeOut(),
      error: (error) => this.#fail(error),
      close: () => this.#close(),
    });
  }

  /** @param {any} request */
  carry(request) {
    if (!this.#parser?.follows(request)) this.#parser = new Parser('response', request);
    this.#request = request;
    this.#hasTimedOut = false;
    this.#socket._httpMessage = request;
    request.socket = this.#socket;
    showReadsAs(this.#socket, firstListener(request, 'response'));
    request.emit('socket', this.#socket);
    flush(request);
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    if (this.#request === null || !this.#parser) this.#socket.destroy();
    else this.#takeParts(this.#parser.parseResponses(bytes, this.#request.method), bytes);
  }

  /** @param {import('./parser').Part[]} parts @param {any} [bytes] */
  #takeParts(parts, bytes) {
    context.current = this.#request._stores;
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (part.kind === 'head') this.#takeHead(part);
      else if (part.kind === 'body') this.#takeBody(bytes.subarray(part.start, part.end));
      else if (part.kind === 'end') this.#takeEnd(part.fields);
      else if (part.kind === 'upgrade') this.#handOver(bytes.subarray(part.start));
      else if (part.kind === 'error' && bytes) this.#fail(parseError(part, bytes));
    }
    if (this.#response) showReadsAs(this.#socket, firstListener(this.#response, 'data'));
  }

  /** @param {import('./parser').Head} head */
  #takeHead(head) {
    const request = this.#request;
    if (request.res) {
      this.#socket.destroy();
    } else if (head.status < 200 && head.status !== 101 && !head.upgrades) {
      inform(request, head);
    } else {
      const response = new IncomingMessage(this.#socket);
      receiveHead(response, head, request);
      this.#response = request.res = Object.assign(response, { req: request });
      if (head.upgrades) return;
      if (!head.keepsAlive) request.shouldKeepAlive = false;
      response.on('end', this.#onResponseEnd);
      if (!request.emit('response', response)) response._dump();
    }
  }

  /** @param {Uint8Array} bytes */
  #takeBody(bytes) {
    if (this.#response) receiveBody(this.#response, bytes);
  }

  /** @param {string[]} trailers */
  #takeEnd(trailers) {
    if (this.#response) receiveEnd(this.#response, trailers);
    this.#response = null;
  }

  /** The program has read the response. The socket is free once the request is sent too. */
  #endExchange() {
    const request = this.#request;
    const socket = this.#socket;
    if (request === null || socket.destroyed) return;
    if (!request.shouldKeepAlive) {
      if (socket.writable) (socket.destroySoon ?? socket.end).call(socket);
    } else if (!request.writableFinished) {
      request.once('finish', this.#onResponseEnd);
    } else {
      if (socket.timeout) socket.setTimeout(0);
      this.#request = null;
      request.destroyed = true;
      request.res.socket = null;
      nextTick(freeSocket, request);
    }
  }

  #timeOut() {
    const request = this.#request;
    if (!this.#hasTimedOut) request?.emit('timeout');
    this.#hasTimedOut = true;
    request?.res?.emit('timeout');
  }

  /** @param {unknown} error */
  #report(error) {
    this.#socket._hadError = true;
    context.current = this.#request?._stores;
    this.#request?.emit('error', error);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#socket.destroy();
    this.#report(error);
    this.#finishParsing();
  }

  #checkAnswered() {
    if (!this.#request || this.#request.res || this.#socket._hadError) return;
    this.#report(connectionReset('socket hang up'));
  }

  /** A body that has no length ends with the connection. */
  #finishParsing() {
    if (this.#response && this.#parser) this.#takeParts(this.#parser.finish());
  }

  #readEnd() {
    this.#checkAnswered();
    this.#finishParsing();
    this.#socket.destroy();
  }

  #close() {
    const request = this.#request;
    if (request === null) return;
    request.destroyed = true;
    this.#checkAnswered();
    if (request.res?.complete === false) request.res.destroy(connectionReset('aborted'));
    this.#request = null;
    closeRequest(request);
  }

  /** Gives the socket to the program, for another protocol. @param {Uint8Array} firstBytes */
  #handOver(firstBytes) {
    const request = this.#request;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!request.res?.upgrade || request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    this.#giveBack();
    connections.delete(socket);
    socket.emit('agentRemove');
    request.emit(event, request.res, socket, firstBytes);
    closeRequest(request);
  }
}

/** @param {any} socket */
function connectionOf(socket) {
  let connection = connections.get(socket);
  if (!connection) connections.set(socket, (connection = new ClientConnection(socket)));
  return connection;
}

module.exports = { connectionOf, closeRequest };
