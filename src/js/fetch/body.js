'use strict';
// What Request and Response have in common: headers, and the ways to read a body.

const { Buffer } = require('../buffer/buffer');
const { contentFrom } = require('./content');

/**
 * @typedef {object} Message
 * @property {import('./headers').Headers} headers
 * @property {import('./content').Content | null} content
 * @property {AbortSignal | null} [fetchSignal] That of the fetch which gave this response.
 */

/** Gives a message its body, and the type that goes with it. @param {Message} message @param {unknown} body */
function setBody(message, body) {
  const { content, type } = contentFrom(body);
  message.content = content;
  if (type && !message.headers.has('content-type')) message.headers.set('content-type', type);
}

/** @template T @param {Message} message @param {(bytes: Uint8Array, type: string) => T} convert */
async function readAs({ content, headers, fetchSignal }, convert) {
  if (content?.isUsable === false) {
    throw new TypeError('Body is unusable: Body has already been read');
  }
  if (fetchSignal?.aborted) {
    const { DOMException } = require('../web/dom-exception');
    throw new DOMException('The operation was aborted.', 'AbortError');
  }
  const source = content?.take();
  const chunks = [];
  for (let chunk = await source?.next(); chunk; chunk = await source?.next()) chunks.push(chunk);
  return convert(Buffer.concat(chunks), headers.get('content-type') ?? '');
}

/** @param {Uint8Array} bytes A Buffer. */
const toText = (bytes) => bytes.toString().replace(/^\ufeff/, '');

/** @type {Record<string, (bytes: Uint8Array, type: string) => unknown>} */
const CONVERSIONS = {
  blob: (bytes, type) =>
    new (require('../web/blob').Blob)([bytes], { type: type.replace(/\s*;\s*/g, ';') }),
  arrayBuffer: (bytes) => bytes.buffer,
  text: toText,
  json: (bytes) => JSON.parse(toText(bytes)),
  formData: (bytes, type) => require('./form-encoding').decodeForm(bytes, type),
  bytes: (bytes) => new Uint8Array(bytes.buffer),
};

/** @param {Function} Class @param {(instance: any) => Message} messageOf */
function defineBody(Class, messageOf) {
  const accessors = {
    get headers() {
      return messageOf(this).headers;
    },
    get body() {
      return messageOf(this).content?.stream ?? null;
    },
    get bodyUsed() {
      return messageOf(this).content?.isUsed ?? false;
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(accessors));
  for (const [name, convert] of Object.entries(CONVERSIONS)) {
    Object.assign(Class.prototype, {
      [name]() {
        return readAs(messageOf(this), convert);
      },
    });
  }
}

/** Has properties read from an instance's message. @param {Function} Class @param {(instance: any) => any} messageOf @param {string[]} names */
function defineReadOnly(Class, messageOf, names) {
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      get() {
        return messageOf(this)[name];
      },
      configurable: true,
    });
  }
}

module.exports = { setBody, defineBody, defineReadOnly };
