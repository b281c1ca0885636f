'use strict';
// Makes the engine's errors read as Node's do.

/** @typedef {{ filename: string, line: number, column: number, length: number }} Place */

/** @type {WeakMap<object, Place>} */
const places = new WeakMap();
const lastThrow = { value: /** @type {unknown} */ (undefined), site: 0 };

/** Called wherever a thrown value is caught. @template T @param {T} value */
function adoptError(value) {
  return value;
}

/** Called by a throw statement. @template T @param {T} value @param {number} site */
function noteThrow(value, site) {
  lastThrow.value = value;
  lastThrow.site = site;
  return value;
}

/**
 * Gives a syntax or link error its place. Lines count from 1, and columns from 0.
 * @template {object} T
 * @param {T} error
 * @param {Place} place
 */
function placeError(error, place) {
  places.set(error, place);
  return error;
}

module.exports = { adoptError, noteThrow, placeError };
