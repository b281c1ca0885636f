'use strict';
// The methods with which a program edits the headers of an outgoing message.

const { checkType, invalidArgType } = require('../support/errors');
const { headersSent } = require('./errors');
const { validateHeaderName, validateHeaderValue } = require('./fields');

/** Null, or each field's own spelling and value by its name in lower case. Libraries look it up. */
const FIELDS = Symbol('kOutHeaders');

/** @param {any} message @returns {[string, any][]} */
const fieldsOf = (message) => (message[FIELDS] === null ? [] : Object.values(message[FIELDS]));

/** @param {any} message @param {string} verb @param {string} name @param {unknown} value */
function checkField(message, verb, name, value) {
  if (message._header) throw headersSent(verb);
  validateHeaderName(name);
  validateHeaderValue(name, value);
}

/** @param {any} name */
function keyOf(name) {
  checkType(name, 'string', 'name');
  return name.toLowerCase();
}

/** @type {ThisType<any> & Record<string, any>} */
const headerMethods = {
  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    checkField(this, 'set', name, value);
    (this[FIELDS] ??= { __proto__: null })[name.toLowerCase()] = [name, value];
    return this;
  },

  /** @param {any} headers */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', 'an instance of Headers or Map', headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  },

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    checkField(this, 'append', name, value);
    const field = this[FIELDS]?.[name.toLowerCase()];
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    const key = keyOf(name);
    return this[FIELDS]?.[key]?.[1];
  },

  getHeaderNames() {
    return Object.keys(this[FIELDS] ?? {});
  },

  getRawHeaderNames() {
    return fieldsOf(this).map(([name]) => name);
  },

  getHeaders() {
    const headers = Object.create(null);
    for (const [name, value] of fieldsOf(this)) headers[name.toLowerCase()] = value;
    return headers;
  },

  /** @param {string} name */
  hasHeader(name) {
    return this.getHeader(name) !== undefined;
  },

  /** A field that would be added unasked stays away too. @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this._header) throw headersSent('remove');
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    if (this[FIELDS] !== null) delete this[FIELDS][key];
  },
};

module.exports = { FIELDS, fieldsOf, headerMethods };
