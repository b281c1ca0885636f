'use strict';
// FormData.

const { defineHidden } = require('../language/intrinsics');
const { Blob } = require('../web/blob');
const { File } = require('../web/file');
const { INSPECT, defineInterface } = require('../web/interface');
const { requireCount } = require('./arguments');
const { definePairIteration } = require('./pairs');

/** @typedef {[string, string | File]} Entry */

/** @param {unknown} name @param {unknown} value @param {unknown} filename @returns {Entry} */
function entryFrom(name, value, filename) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  if (value instanceof File && filename === undefined) return [`${name}`, value];
  return [`${name}`, new File([value], filename ?? 'blob', value)];
}

class FormData {
  /** @type {Entry[]} */
  #entries = [];

  static {
    definePairIteration(this, (form) => form.#entries);
  }

  /** @param {unknown} name @param {unknown} value @param {unknown} [filename] */
  append(name, value, filename = undefined) {
    requireCount('FormData.append', arguments.length, 2);
    this.#entries.push(entryFrom(name, value, filename));
  }

  /** @param {unknown} name */
  delete(name) {
    this.#entries = this.#entries.filter(([other]) => other !== `${name}`);
  }

  /** @param {unknown} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#entries.filter(([other]) => other === `${name}`).map(([, value]) => value);
  }

  /** @param {unknown} name */
  has(name) {
    return this.getAll(name).length > 0;
  }

  /** The entry takes the place of the first of its name. @param {unknown} name @param {unknown} value @param {unknown} [filename] */
  set(name, value, filename = undefined) {
    requireCount('FormData.set', arguments.length, 2);
    const first = this.#entries.findIndex(([other]) => other === `${name}`);
    this.delete(name);
    this.#entries.splice(first < 0 ? Infinity : first, 0, entryFrom(name, value, filename));
  }
}

/** @this {any} @param {number} _depth @param {object} options @param {Function} inspect */
function print(_depth, options, inspect) {
  const shown = Array.from(this.keys(), (name) => {
    const values = this.getAll(name);
    return [name, values.length === 1 ? values[0] : values];
  });
  return `FormData ${inspect(Object.fromEntries(shown), options)}`;
}

defineInterface(FormData);
defineHidden(FormData.prototype, INSPECT, print);

module.exports = { FormData };
