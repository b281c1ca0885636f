'use strict';
// http.Server.

const net = require('net');
const { defineHidden } = require('../language/intrinsics');
const { checkInteger, checkObject, checkType, outOfRange } = require('../support/errors');
const { ConnectionWatch } = require('./connection-watch');
const { IncomingMessage } = require('./incoming');
const { uniqueHeadersFrom } = require('./outgoing');
const { ServerResponse } = require('./response');

/** The options that become properties of the server, with their defaults. */
const NUMBERS = {
  maxHeaderSize: undefined,
  requestTimeout: 300_000,
  headersTimeout: 60_000,
  keepAliveTimeout: 5000,
  connectionsCheckingInterval: 30_000,
};
const SWITCHES = {
  insecureHTTPParser: undefined,
  requireHostHeader: true,
  joinDuplicateHeaders: undefined,
  rejectNonStandardBodyWrites: false,
};

/** @param {any} server @param {any} options */
function takeOptions(server, options) {
  for (const [name, usual] of Object.entries(NUMBERS)) {
    if (options[name] !== undefined) checkInteger(options[name], name, 0);
    server[name] = options[name] ?? usual;
  }
  for (const [name, usual] of Object.entries(SWITCHES)) {
    if (options[name] !== undefined) checkType(options[name], 'boolean', `options.${name}`);
    server[name] = options[name] ?? usual;
  }
  if (options.headersTimeout === undefined) {
    server.headersTimeout = Math.min(server.headersTimeout, server.requestTimeout);
  } else if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', options.headersTimeout);
  }
  defineHidden(server, '_IncomingMessage', options.IncomingMessage ?? IncomingMessage);
  defineHidden(server, '_ServerResponse', options.ServerResponse ?? ServerResponse);
  defineHidden(server, '_uniqueHeaders', uniqueHeadersFrom(options.uniqueHeaders));
}

class Server extends net.Server {
  _connectionWatch = new ConnectionWatch(this);

  /** @param {any} [options] @param {any} [listener] */
  constructor(options, listener) {
    if (typeof options === 'function') [options, listener] = [undefined, options];
    options ??= {};
    checkObject(options, 'options');
    const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
    super({ allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
    takeOptions(this, options);
    this.httpAllowHalfOpen = false;
    this.timeout = 0;
    this.maxHeadersCount = null;
    this.maxRequestsPerSocket = 0;

    const watch = this._connectionWatch;
    if (listener) this.on('request', listener);
    this.on('connection', function acceptConnection(socket) {
      watch.add(socket);
    });
    this.on('listening', function watchConnections() {
      watch.open();
    });
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.closeIdleConnections();
    this._connectionWatch.close();
    return super.close(callback);
  }

  closeAllConnections() {
    for (const { socket } of this._connectionWatch.connections) socket.destroy();
  }

  closeIdleConnections() {
    for (const { socket, isIdle } of this._connectionWatch.connections) {
      if (isIdle) socket.destroy();
    }
  }

  /** @param {number} milliseconds @param {(socket: unknown) => void} [callback] */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    if (callback) this.on('timeout', callback);
    return this;
  }
}

module.exports = { Server };
