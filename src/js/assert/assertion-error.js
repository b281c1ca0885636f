'use strict';
// assert.AssertionError.

const { checkObject } = require('../support/errors');

/**
 * @typedef {object} Failure
 * @property {unknown} [message]
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 * @property {Function} [stackStartFn] The stack starts at its caller.
 */

const MAX_SHOWN_LINES = 10;
const MAX_SHOWN_LENGTH = 512;

/** @param {unknown} value */
function abridge(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MAX_SHOWN_LINES + 1);
  if (lines.length > MAX_SHOWN_LINES) return [...lines.slice(0, MAX_SHOWN_LINES), '...'].join('\n');
  return value.length > MAX_SHOWN_LENGTH ? `${value.slice(MAX_SHOWN_LENGTH)}...` : value;
}

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    checkObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn } = options;
    super(
      String(message ?? require('./messages').describeFailure(actual, expected, `${operator}`)),
    );
    this.generatedMessage = !message;
    this.code = 'ERR_ASSERTION';
    Object.assign(this, { actual, expected, operator });

    // The stack's first line has the code in it, and `name` does not.
    const name = { value: `AssertionError [${this.code}]`, writable: true, configurable: true };
    Object.defineProperty(this, 'name', name);
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    // A stack is written when it is first read.
    void this.stack;
    this.name = 'AssertionError';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message shows the values already, so they are printed only in brief.
   * @this {any}
   * @param {number} _depth
   * @param {object} options
   * @param {Function} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridge(actual), expected: abridge(expected) });
    const text = inspect(this, { ...options, customInspect: false, depth: 0 });
    Object.assign(this, { actual, expected });
    return text;
  }
}

/**
 * Throws for a failure. A message that is an Error is thrown itself.
 * @param {Failure} failure
 * @param {string} [fallback] What to say if the program gave no message.
 * @returns {never}
 */
function fail(failure, fallback) {
  if (failure.message instanceof Error) throw failure.message;
  const error = new AssertionError({ ...failure, message: failure.message ?? fallback });
  error.generatedMessage = !failure.message;
  throw error;
}

module.exports = { AssertionError, fail };
