'use strict';

/**
 * Tells util.promisify what to return for a function, without loading that yet.
 * @param {Function} original
 * @param {() => Function} get
 */
function definePromisified(original, get) {
  const key = Symbol.for('nodejs.util.promisify.custom');
  Object.defineProperty(original, key, { get, enumerable: true });
}

module.exports = { definePromisified };
