'use strict';
// Header fields: which may be sent, and how those that were received become an object.

const { codedError } = require('../support/errors');
const { invalidCharacter } = require('./errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_FIELD_TEXT = /[^\t -~\x80-\xff]/;

/** When one of these comes twice, the first counts. */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since
  if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after
  server user-agent`.split(/\s+/),
);

/** @param {unknown} text */
const isToken = (text) => typeof text === 'string' && TOKEN.test(text);

/** @param {any} value */
const isFieldText = (value) => !NOT_FIELD_TEXT.test(value);

/** @param {unknown} name */
function validateHeaderName(name, label = 'Header name') {
  if (isToken(name)) return;
  const message = `${label} must be a valid HTTP token ["${String(name)}"]`;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    const message = `Invalid value "undefined" for header "${name}"`;
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
  }
  if (!isFieldText(value)) throw invalidCharacter('header content', name);
}

/**
 * Turns any of the forms that `writeHead` takes into pairs of a name and a value.
 * @param {any} headers An object, a list of pairs, or a list of names and values in turn.
 * @returns {[string, any][]}
 */
function pairsOf(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) {
    throw require('../support/errors').invalidArgValue('headers', headers);
  }
  return Array.from({ length: headers.length / 2 }, (_, at) => [
    headers[2 * at],
    headers[2 * at + 1],
  ]);
}

/**
 * @param {string[]} fields Names and values in turn.
 * @param {boolean} joinsAll Whether to join even the fields that should come once.
 */
function joinFields(fields, joinsAll) {
  /** @type {Record<string, any>} */
  const joined = {};
  for (let index = 0; index < fields.length; index += 2) {
    const name = fields[index].toLowerCase();
    const value = fields[index + 1];
    if (name === 'set-cookie') (joined[name] ??= []).push(value);
    else if (typeof joined[name] !== 'string') joined[name] = value;
    else if (name === 'cookie') joined[name] += `; ${value}`;
    else if (joinsAll || !SINGLE.has(name)) joined[name] += `, ${value}`;
  }
  return joined;
}

/** Gives each name a list of its values. @param {string[]} fields */
function groupFields(fields) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (let index = 0; index < fields.length; index += 2) {
    (groups[fields[index].toLowerCase()] ??= []).push(fields[index + 1]);
  }
  return groups;
}

/** The first value of a field. @param {string[]} fields @param {string} name In lower case. */
function findField(fields, name) {
  for (let index = 0; index < fields.length; index += 2) {
    const other = fields[index];
    if (other.length === name.length && other.toLowerCase() === name) return fields[index + 1];
  }
  return undefined;
}

/** @param {unknown} expectation The value of an Expect field. */
const expectsContinue = (expectation) => /\b100-continue\b/i.test(`${expectation}`);

module.exports = {
  isToken,
  isFieldText,
  validateHeaderName,
  validateHeaderValue,
  pairsOf,
  joinFields,
  groupFields,
  findField,
  expectsContinue,
};
