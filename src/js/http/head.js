'use strict';
// Writes the head of an outgoing message, which settles how its body is framed and whether the
// connection outlives it.

const { now, timeOrigin } = require('../core/clock');
const { codedError } = require('../support/errors');

/** @typedef {import('./outgoing').OutgoingMessage & { agent?: unknown, statusCode?: number }} Message */

/** The fields that are added when the program gives none, or that change what is, as bits. */
const Given = { connection: 1, length: 2, encoding: 4, date: 8, trailer: 16, expect: 32 };

const lastDate = { second: NaN, line: '' };

function dateLine() {
  const second = Math.floor((timeOrigin + now()) / 1000);
  if (second !== lastDate.second) {
    lastDate.second = second;
    lastDate.line = `Date: ${new Date(second * 1000).toUTCString()}\r\n`;
  }
  return lastDate.line;
}

/**
 * Has the message follow a field that the program gave. Returns its bit in `Given`, or 0.
 * @param {Message} message @param {string} key Its name in lower case. @param {any} value
 */
function obey(message, key, value) {
  switch (key) {
    case 'connection':
      message._removedConnection = false;
      if (/\bclose\b/i.test(value)) message._last = true;
      else message.shouldKeepAlive = true;
      return Given.connection;
    case 'transfer-encoding':
      message.chunkedEncoding ||= /\bchunked\b/i.test(value);
      return Given.encoding;
    case 'content-length':
      message._contentLength = Number(value);
      return Given.length;
    case 'keep-alive':
      message._defaultKeepAlive = false;
      return 0;
    case 'date':
    case 'trailer':
    case 'expect':
      return Given[key];
    default:
      return 0;
  }
}

/** A list of values takes a line each, unless the field may come only once. @param {Message} message @param {string} name @param {unknown} value */
function fieldLines(message, name, value) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  const key = name.toLowerCase();
  const isOneLine = (key === 'cookie' && value.length > 1) || message._uniqueHeaders?.has(key);
  const values = isOneLine ? [value.join('; ')] : value;
  return values.map((each) => `${name}: ${each}\r\n`).join('');
}

/** @param {Message} message */
function keepAliveLine({ _keepAliveTimeout: timeout, _maxRequestsPerSocket: most }) {
  const limit = most > 0 ? `, max=${most}` : '';
  return `Keep-Alive: timeout=${Math.floor(timeout / 1000)}${limit}\r\n`;
}

/** @param {Message} message @param {number} given */
function connectionLines(message, given) {
  if (message._removedConnection) message._last = !message.shouldKeepAlive;
  if (message._removedConnection || given & Given.connection) return '';
  const hasKnownEnd = given & Given.length || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !hasKnownEnd) message._last = true;
  if (message._last || message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  const tellsTimeout = message._keepAliveTimeout > 0 && message._defaultKeepAlive;
  return `Connection: keep-alive\r\n${tellsTimeout ? keepAliveLine(message) : ''}`;
}

/** @param {Message} message @param {number} given */
function framingLine(message, given) {
  if (given & (Given.length | Given.encoding) || !message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength !== null && !message._removedContLen && !(given & Given.trailer)) {
      return `Content-Length: ${message._contentLength}\r\n`;
    }
    message.chunkedEncoding = !message._removedTE;
    if (message.chunkedEncoding) return 'Transfer-Encoding: chunked\r\n';
  }
  // Only the end of the connection can mark the end of this body.
  if (!message.agent) message._last = true;
  return '';
}

/**
 * Sets the message's `_header`. Returns whether it must be sent without waiting for the body.
 * @param {Message} message
 * @param {string} firstLine
 * @param {[string, unknown][]} fields Valid ones.
 */
function composeHead(message, firstLine, fields) {
  let head = firstLine;
  let given = 0;
  for (let index = 0; index < fields.length; index++) {
    const { 0: name, 1: value } = fields[index];
    head += fieldLines(message, name, value);
    given |= obey(message, name.toLowerCase(), value);
  }
  if (message.sendDate && !(given & Given.date)) head += dateLine();
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    // These have no body, and a client that waited for the last chunk would wait for ever.
    message.chunkedEncoding = false;
    message.shouldKeepAlive = false;
  }
  head += connectionLines(message, given);
  head += framingLine(message, given);
  if (given & Given.trailer && !message.chunkedEncoding) {
    const text = 'Trailers are invalid with this transfer encoding';
    throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', text);
  }
  message._header = `${head}\r\n`;
  return (given & Given.expect) !== 0;
}

module.exports = { composeHead, fieldLines };
