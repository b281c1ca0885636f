'use strict';
// The errors that readable-stream throws, in the shape that Node gives them.

const errors = require('../support/errors');

/** @param {string[]} words */
function either(words) {
  if (words.length < 3) return words.join(' or ');
  return `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

const TYPE_NAMES = /^(string|number|boolean|function|object)$/i;

/** Words a list of types and classes, to follow "must be". @param {string | string[]} expected */
function describeExpected(expected) {
  // A stream takes any view of bytes as a chunk.
  const names = [expected]
    .flat()
    .flatMap((name) => (name === 'Uint8Array' ? ['TypedArray', 'DataView'] : name));
  const types = names.filter((name) => TYPE_NAMES.test(name)).map((name) => name.toLowerCase());
  const classes = names.filter((name) => !TYPE_NAMES.test(name));
  const phrases = [];
  if (types.length > 0) phrases.push(`${types.length > 1 ? 'one ' : ''}of type ${either(types)}`);
  if (classes.length > 0) phrases.push(`an instance of ${either(classes)}`);
  return phrases.join(' or ');
}

/**
 * The library calls these with `new`, which gives what they return.
 * @type {Record<string, any>}
 */
const codes = {
  ERR_INVALID_ARG_TYPE: function (
    /** @type {string} */ name,
    /** @type {string | string[]} */ expected,
    /** @type {unknown} */ value,
  ) {
    return errors.invalidArgType(name, describeExpected(expected), value);
  },
  ERR_INVALID_ARG_VALUE: errors.invalidArgValue,
  ERR_OUT_OF_RANGE: errors.outOfRange,
};

/** @type {Record<string, [ErrorConstructor, (...details: any[]) => string]>} */
const MESSAGES = {
  ERR_INVALID_RETURN_VALUE: [
    TypeError,
    (expected, name, value) =>
      `Expected ${expected} to be returned from the "${name}" function but got ${errors.describeReceived(value)}.`,
  ],
  ERR_METHOD_NOT_IMPLEMENTED: [Error, (name) => `The ${name} method is not implemented`],
  ERR_MISSING_ARGS: [TypeError, (name) => `The "${name}" argument must be specified`],
  ERR_MULTIPLE_CALLBACK: [Error, () => 'Callback called multiple times'],
  ERR_STREAM_ALREADY_FINISHED: [Error, (name) => `Cannot call ${name} after a stream was finished`],
  ERR_STREAM_CANNOT_PIPE: [Error, () => 'Cannot pipe, not readable'],
  ERR_STREAM_DESTROYED: [Error, (name) => `Cannot call ${name} after a stream was destroyed`],
  ERR_STREAM_NULL_VALUES: [TypeError, () => 'May not write null values to stream'],
  ERR_STREAM_PREMATURE_CLOSE: [Error, () => 'Premature close'],
  ERR_STREAM_PUSH_AFTER_EOF: [Error, () => 'stream.push() after EOF'],
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: [Error, () => 'stream.unshift() after end event'],
  ERR_STREAM_WRITE_AFTER_END: [Error, () => 'write after end'],
  ERR_UNKNOWN_ENCODING: [TypeError, (name) => `Unknown encoding: ${name}`],
};

for (const [code, [Type, describe]] of Object.entries(MESSAGES)) {
  codes[code] = function (/** @type {unknown[]} */ ...details) {
    return errors.codedError(Type, code, describe(...details));
  };
}

/** @param {undefined} [_message] @param {{ cause?: unknown }} [options] */
function AbortError(_message, options) {
  const error = new errors.AbortError(options?.cause);
  if (!options) delete error.cause;
  return error;
}

/** Keeps both errors when cleaning up after one has caused another. @param {any} later @param {any} first */
function aggregateTwoErrors(later, first) {
  if (!later || !first || later === first) return later || first;
  if (!Array.isArray(first.errors)) {
    return Object.assign(new AggregateError([first, later], first.message), { code: first.code });
  }
  first.errors.push(later);
  return first;
}

module.exports = { codes, AbortError, aggregateTwoErrors };
