'use strict';
// Headers.

const { isToken } = require('../http/fields');
const { defineHidden } = require('../language/intrinsics');
const { INSPECT, defineInterface } = require('../web/interface');
const { requireCount, toByteString } = require('./arguments');
const { definePairIteration } = require('./pairs');

/** `name` is spelt as it first was. @typedef {{ name: string, values: string[] }} Field */

/** @type {(headers: Headers) => Map<string, Field>} */
let fieldsIn;
/** @type {(headers: Headers) => Headers} */
let freeze;

/** @param {string} method @param {unknown} given */
function keyFrom(method, given) {
  const name = toByteString(given);
  if (isToken(name)) return name.toLowerCase();
  throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
}

/** @param {string} method @param {unknown} given */
function valueFrom(method, given) {
  const value = toByteString(given).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (!/[\0\r\n]/.test(value)) return value;
  throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
}

/** @param {Field} field */
const joined = ({ name, values }) => values.join(name.toLowerCase() === 'cookie' ? '; ' : ', ');

/** @param {any} init @returns {unknown[][]} */
function pairsFrom(init) {
  if (init instanceof Headers) {
    const fields = [...fieldsIn(init).values()];
    return fields.flatMap(({ name, values }) => values.map((value) => [name, value]));
  }
  if (Object(init) !== init) {
    throw new TypeError(
      'Headers constructor: Argument 1 could not be converted to one of: ' +
        'sequence<sequence<ByteString>>, record<ByteString, ByteString>.',
    );
  }
  return init[Symbol.iterator] ? Array.from(init, (pair) => [...pair]) : Object.entries(init);
}

class Headers {
  /** By name in lower case. @type {Map<string, Field>} */
  #fields = new Map();
  #isFrozen = false;

  static {
    fieldsIn = (headers) => headers.#fields;
    freeze = (headers) => {
      headers.#isFrozen = true;
      return headers;
    };
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    if (init === undefined) return;
    for (const pair of pairsFrom(init)) {
      if (pair.length !== 2) {
        const found = `found ${pair.length}.`;
        throw new TypeError(
          `Headers constructor: expected name/value pair to be length 2, ${found}`,
        );
      }
      this.#add(pair[0], pair[1]);
    }
  }

  #fieldsToChange() {
    if (this.#isFrozen) throw new TypeError('immutable');
    return this.#fields;
  }

  /** @param {unknown} name @param {unknown} given */
  #add(name, given) {
    const key = keyFrom('append', name);
    const value = valueFrom('append', given);
    const field = this.#fieldsToChange().get(key);
    if (field) field.values.push(value);
    else this.#fields.set(key, { name: `${name}`, values: [value] });
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    requireCount('Headers.append', arguments.length, 2);
    this.#add(name, value);
  }

  /** @param {unknown} name */
  delete(name) {
    requireCount('Headers.delete', arguments.length, 1);
    this.#fieldsToChange().delete(keyFrom('delete', name));
  }

  /** @param {unknown} name */
  get(name) {
    requireCount('Headers.get', arguments.length, 1);
    const field = this.#fields.get(keyFrom('get', name));
    return field ? joined(field) : null;
  }

  /** @param {unknown} name */
  has(name) {
    requireCount('Headers.has', arguments.length, 1);
    return this.#fields.has(keyFrom('has', name));
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    requireCount('Headers.set', arguments.length, 2);
    const key = keyFrom('set', name);
    this.#fieldsToChange().set(key, { name: `${name}`, values: [valueFrom('set', value)] });
  }

  getSetCookie() {
    return [...(this.#fields.get('set-cookie')?.values ?? [])];
  }
}

/** The fields as they are sent. @param {Headers} headers */
const linesOf = (headers) =>
  Array.from(fieldsIn(headers).values(), (field) => [field.name, joined(field)]);

/** @param {Headers} headers @returns {[string, string][]} */
function sortedPairs(headers) {
  const fields = [...fieldsIn(headers)].sort(([first], [second]) => (first < second ? -1 : 1));
  return fields.flatMap(([key, field]) =>
    (key === 'set-cookie' ? field.values : [joined(field)]).map(
      (value) => /** @type {[string, string]} */ ([key, value]),
    ),
  );
}

/** @this {Headers} @param {number} _depth @param {object} options @param {Function} inspect */
function print(_depth, options, inspect) {
  return `Headers ${inspect(Object.fromEntries(linesOf(this)), options)}`;
}

defineInterface(Headers);
definePairIteration(Headers, sortedPairs);
defineHidden(Headers.prototype, INSPECT, print);

module.exports = { Headers, freeze, linesOf };
