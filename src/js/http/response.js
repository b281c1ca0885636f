'use strict';
// ServerResponse.

const { checkObject, codedError, invalidArgValue } = require('../support/errors');
const { STATUS_CODES } = require('./constants');
const { headersSent, invalidCharacter } = require('./errors');
const { isFieldText, pairsOf, validateHeaderName, validateHeaderValue } = require('./fields');
const { OutgoingMessage } = require('./outgoing');
const { FIELDS } = require('./outgoing-headers');
const { fieldChunk, flush, sendRaw } = require('./output');
const { previewBy } = require('./previews');

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s]+(?:=(")?[^;"\s]*\1)?)*$/;

/** @param {any} response @param {unknown} headers Those given to writeHead, which win. */
function mergeHeaders(response, headers) {
  const pairs = pairsOf(headers).filter(([name]) => name);
  if (!Array.isArray(headers)) {
    for (const [name, value] of pairs) response.setHeader(name, value);
    return;
  }
  for (const [name] of pairs) response.removeHeader(name);
  for (const [name, value] of pairs) response.appendHeader(name, value);
}

/** @param {ServerResponse} response @param {number} status @param {string} lines @param {Function} [callback] */
function sendInterim(response, status, lines, callback) {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}\r\n`;
  sendRaw(response, [fieldChunk(head)], callback);
}

class ServerResponse extends OutgoingMessage {
  /** @param {any} request @param {ConstructorParameters<typeof OutgoingMessage>[0]} [options] */
  constructor(request, options) {
    super(options);
    this.req = request;
    this.sendDate = true;
    this._hasBody = request.method !== 'HEAD';
    this._sent100 = false;
    this._expect_continue = false;
    this.statusCode = 200;
    /** @type {string | undefined} */
    this.statusMessage = undefined;
    if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
      this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
      this.shouldKeepAlive = false;
    }
  }

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) {
      const text = 'ServerResponse has an already assigned socket';
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', text);
    }
    socket._httpMessage = this;
    this.socket = socket;
    this.emit('socket', socket);
    flush(this);
  }

  /** @param {any} socket */
  detachSocket(socket) {
    socket._httpMessage = null;
    this.socket = null;
  }

  /** @param {Function} [callback] */
  writeContinue(callback) {
    sendInterim(this, 100, '', callback);
    this._sent100 = true;
  }

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    sendInterim(this, 102, '', callback);
  }

  /** @param {Record<string, any>} hints @param {Function} [callback] */
  writeEarlyHints(hints, callback) {
    checkObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    if (links.length === 0) return;
    if (!links.every((each) => LINK.test(each))) {
      const form = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
      throw invalidArgValue('hints', link, form);
    }
    const lines = pairsOf({ Link: links.join(', '), ...others }).map(([name, value]) => {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      return `${name}: ${value}\r\n`;
    });
    sendInterim(this, 103, lines.join(''), callback);
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  /** @param {number} statusCode @param {any} [reason] @param {unknown} [headers] */
  writeHead(statusCode, reason, headers) {
    if (this._header) throw headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) {
      const shown = require('util').format('%s', statusCode);
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`);
    }
    if (typeof reason === 'string') {
      this.statusMessage = reason;
    } else {
      this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
      headers ??= reason;
    }
    this.statusCode = status;
    const hasOwnHeaders = this[FIELDS] !== null;
    if (hasOwnHeaders && headers) mergeHeaders(this, headers);
    if (!isFieldText(this.statusMessage)) throw invalidCharacter('statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not send the body that it announced, so nothing can follow.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    const firstLine = `HTTP/1.1 ${status} ${this.statusMessage}\r\n`;
    this._storeHeader(firstLine, hasOwnHeaders ? undefined : headers);
    return this;
  }
}

Object.assign(ServerResponse.prototype, { writeHeader: ServerResponse.prototype.writeHead });

previewBy(ServerResponse, ['statusCode']);

module.exports = { ServerResponse };
