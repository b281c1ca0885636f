'use strict';
// structuredClone.

const { checkObject, codedError } = require('../support/errors');
const { deserialize, serialize } = require('./serialization');

/** @param {unknown} value @param {{ transfer?: Iterable<unknown> }} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The value argument must be specified');
  }
  if (options != null) checkObject(options, 'options');
  return deserialize(serialize(value, options?.transfer ?? [])).value;
}

module.exports = { structuredClone };
