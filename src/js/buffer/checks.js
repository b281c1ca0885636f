'use strict';
// Argument checks that Buffer's functions share.

const { checkInteger, codedError, invalidArgType } = require('../support/errors');

const MAX_LENGTH = 2 ** 32;

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (value instanceof Uint8Array) return;
  throw invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @param {number} value @param {string} name */
function checkOffset(value, name, max = MAX_LENGTH) {
  checkInteger(value, name, 0, max);
}

/** @param {string} [name] The argument at fault, if one is. */
function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = { MAX_LENGTH, checkBytes, checkOffset, outOfBounds };
