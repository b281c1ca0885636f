'use strict';
// Response.

const { isFieldText } = require('../http/fields');
const { defineInterface, printAs } = require('../web/interface');
const { parseUrl, requireCount, toByteString } = require('./arguments');
const { defineBody, defineReadOnly, setBody } = require('./body');
const { Headers, freeze } = require('./headers');

const BODILESS_STATUSES = [101, 204, 205, 304];
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/**
 * @typedef {import('./body').Message & {
 *   status: number, statusText: string, type: string, url: string, redirected: boolean,
 * }} ResponseMessage
 */

/** @type {(response: Response) => ResponseMessage} */
let messageOf;

/** Makes a response that a program could not. @param {Partial<ResponseMessage>} message */
function responseWith(message) {
  const response = new Response();
  Object.assign(messageOf(response), message);
  return response;
}

class Response {
  /** @type {ResponseMessage} */
  #message;

  static {
    messageOf = (response) => response.#message;
  }

  /** @param {unknown} [body] @param {any} [init] */
  constructor(body = null, init = {}) {
    const status = Math.trunc(init?.status ?? 200);
    const statusText = toByteString(init?.statusText ?? '');
    if (!(status >= 200 && status <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (!isFieldText(statusText)) throw new TypeError('Invalid statusText');
    const headers = new Headers(init?.headers);
    const origin = { type: 'default', url: '', redirected: false };
    this.#message = { status, statusText, headers, content: null, ...origin };
    if (body === null) return;
    if (BODILESS_STATUSES.includes(status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    }
    setBody(this.#message, body);
  }

  static error() {
    return responseWith({ status: 0, type: 'error', headers: freeze(new Headers()) });
  }

  /** @param {unknown} value @param {any} [init] */
  static json(value, init = {}) {
    requireCount('Response.json', arguments.length, 1);
    const text = JSON.stringify(value);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  /** @param {unknown} url */
  static redirect(url, status = 302) {
    const location = parseUrl(url).href;
    if (!REDIRECT_STATUSES.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return responseWith({ status, headers: freeze(new Headers({ location })) });
  }

  get ok() {
    return this.#message.status >= 200 && this.#message.status <= 299;
  }

  clone() {
    const { content, headers, type } = this.#message;
    if (content?.isUsable === false) {
      throw new TypeError('Response.clone: Body has already been consumed.');
    }
    return responseWith({
      ...this.#message,
      headers: type === 'default' ? new Headers(headers) : headers,
      content: content?.clone() ?? null,
    });
  }
}

defineBody(Response, messageOf);
defineReadOnly(Response, messageOf, ['type', 'url', 'redirected', 'status', 'statusText']);
defineInterface(Response);
printAs(Response, 'status statusText headers body bodyUsed ok redirected type url'.split(' '));

module.exports = { Response, responseWith, BODILESS_STATUSES, REDIRECT_STATUSES };
