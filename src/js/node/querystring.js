'use strict';
// The `querystring` module.

const { codedError } = require('../support/errors');

const DEFAULT_MAX_KEYS = 1000;

/** @param {unknown} value */
function escape(value) {
  const text = String(value);
  if (!text.isWellFormed()) throw codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/**
 * Never throws: a stray "%" stays, and bytes that are not UTF-8 become U+FFFD.
 * @param {string} text
 */
function unescape(text) {
  return `${text}`.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    require('buffer').Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
}

/** @param {unknown} value */
function textOf(value) {
  const hasText = ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);
  return hasText ? String(value) : '';
}

/**
 * @param {unknown} object
 * @param {string | null} [separator]
 * @param {string | null} [equals]
 * @param {{ encodeURIComponent?: (text: string) => string }} [options]
 * @returns {string}
 */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = options?.encodeURIComponent ?? module.exports.escape;
  return Object.entries(object)
    .flatMap(([key, values]) =>
      (Array.isArray(values) ? values : [values]).map(
        (value) => encode(key) + (equals || '=') + encode(textOf(value)),
      ),
    )
    .join(separator || '&');
}

/**
 * @param {unknown} query
 * @param {string | null} [separator]
 * @param {string | null} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options]
 */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const maxKeys = options?.maxKeys ?? DEFAULT_MAX_KEYS;
  const decoder = options?.decodeURIComponent ?? module.exports.unescape;
  /** @param {string} text */
  function decode(text) {
    const escaped = text.replaceAll('+', '%20');
    try {
      return decoder(escaped);
    } catch {
      return unescape(escaped);
    }
  }

  for (const pair of query.split(
    separator || '&',
    maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined,
  )) {
    if (pair === '') continue;
    const [name, ...rest] = pair.split(equals || '=');
    const [key, value] = [name, rest.join(equals || '=')].map(decode);
    const earlier = result[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = earlier === undefined ? value : [earlier, value];
  }
  return result;
}

module.exports = { unescape, escape, stringify, encode: stringify, parse, decode: parse };
