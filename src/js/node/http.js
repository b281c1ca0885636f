'use strict';
// The server's half and the client's each load when first used.

const { MAX_HEADER_SIZE, METHODS, STATUS_CODES } = require('../http/constants');
const { validateHeaderName, validateHeaderValue } = require('../http/fields');
const { callableWithoutNew } = require('../support/callable');
const { checkInteger } = require('../support/errors');
const { defineLazy } = require('../support/lazy');

const http = defineLazy(
  { METHODS, STATUS_CODES },
  {
    Agent: () => callableWithoutNew(require('../http/agent').Agent),
    ClientRequest: () => callableWithoutNew(require('../http/request').ClientRequest),
    IncomingMessage: () => callableWithoutNew(require('../http/incoming').IncomingMessage),
    OutgoingMessage: () => callableWithoutNew(require('../http/outgoing').OutgoingMessage),
    Server: () => callableWithoutNew(require('../http/server').Server),
    ServerResponse: () => callableWithoutNew(require('../http/response').ServerResponse),
  },
);

/** @param {unknown} [options] @param {unknown} [listener] */
function createServer(options, listener) {
  return new http.Server(options, listener);
}

/** @param {unknown} input @param {unknown} [options] @param {unknown} [callback] */
function request(input, options, callback) {
  return new http.ClientRequest(input, options, callback);
}

/** @type {typeof request} */
function get(input, options, callback) {
  return request(input, options, callback).end();
}

/** Parsers are not pooled, so there is nothing to limit. @param {unknown} most */
function setMaxIdleHTTPParsers(most) {
  checkInteger(most, 'max', 1);
}

Object.assign(http, {
  createServer,
  validateHeaderName,
  validateHeaderValue,
  get,
  request,
  setMaxIdleHTTPParsers,
  maxHeaderSize: MAX_HEADER_SIZE,
});

module.exports = Object.defineProperty(http, 'globalAgent', {
  get: () => require('../http/agent').defaults.agent,
  set(agent) {
    require('../http/agent').defaults.agent = agent;
  },
  enumerable: true,
  configurable: true,
});
