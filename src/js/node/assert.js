'use strict';
// The `assert` module.

const { AssertionError, fail: failWith } = require('../assert/assertion-error');
const { isEqual } = require('../assert/equality');
const {
  describeMismatch,
  throws,
  rejects,
  doesNotThrow,
  doesNotReject,
} = require('../assert/throwing');
const { defineUnsupported, invalidArgType } = require('../support/errors');
const { requireArguments } = require('../web/interface');
const { isRegExp } = require('./util/types');

/** @param {unknown} value */
const inspect = (value) => require('util').inspect(value);

/** Returns a new `ok`, to which the other assertions can be attached. */
function makeOk() {
  /** @param {unknown} value @param {unknown} [message] */
  return function ok(value, message) {
    if (value) return;
    const failure = { actual: value, expected: true, operator: '==', message, stackStartFn: ok };
    if (arguments.length === 0) failWith(failure, 'No value argument passed to `assert.ok()`');
    const call = message == null && require('../assert/call-source').sourceOfCall(ok);
    failWith(
      failure,
      call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined,
    );
  };
}

/**
 * @param {string} name
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 */
function comparison(name, operator, holds) {
  /** @param {unknown} actual @param {unknown} expected @param {unknown} [message] */
  function compare(actual, expected, message) {
    requireArguments(arguments.length, 'actual', 'expected');
    if (holds(actual, expected)) return;
    failWith({ actual, expected, message, operator, stackStartFn: compare });
  }
  return Object.defineProperty(compare, 'name', { value: name });
}

/** @type {Record<string, (actual: any, expected: any) => boolean>} */
const TESTS = {
  // eslint-disable-next-line eqeqeq
  equal: (actual, expected) => actual == expected || Object.is(actual, expected),
  deepEqual: (actual, expected) => isEqual(actual, expected, false),
  deepStrictEqual: (actual, expected) => isEqual(actual, expected, true),
  strictEqual: Object.is,
};

/** @type {Record<string, Function>} */
const comparisons = {};
for (const [name, holds] of Object.entries(TESTS)) {
  const opposite = `not${name[0].toUpperCase()}${name.slice(1)}`;
  const [operator, oppositeOperator] = name === 'equal' ? ['==', '!='] : [name, opposite];
  comparisons[name] = comparison(name, operator, holds);
  comparisons[opposite] = comparison(opposite, oppositeOperator, (...pair) => !holds(...pair));
}

/**
 * With two values first, this is the deprecated form that compares them.
 * @param {any[]} operands
 */
function fail(...operands) {
  if (operands.length < 2) {
    failWith({ message: operands[0], operator: 'fail', stackStartFn: fail }, 'Failed');
  }
  const [actual, expected, message, operator = operands.length === 2 ? '!=' : 'fail'] = operands;
  failWith({ actual, expected, message, operator, stackStartFn: fail });
}

/** @param {any} value */
function ifError(value) {
  if (value == null) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const text = hasMessage ? value.message || value.constructor?.name : inspect(value);
  const message = `ifError got unwanted exception: ${text}`;
  failWith({ message, actual: value, expected: null, operator: 'ifError', stackStartFn: ifError });
}

/**
 * @param {Function} assertion
 * @param {any} text
 * @param {RegExp} pattern
 * @param {unknown} message
 */
function checkMatch(assertion, text, pattern, message) {
  if (!isRegExp(pattern)) throw invalidArgType('regexp', 'an instance of RegExp', pattern);
  const operator = assertion.name;
  const failure = { actual: text, expected: pattern, message, operator, stackStartFn: assertion };
  if (typeof text !== 'string') {
    const received = `type ${typeof text} (${inspect(text)})`;
    failWith(failure, `The "string" argument must be of type string. Received ${received}`);
  }
  const isWanted = assertion === match;
  if (pattern.test(text) === isWanted) return;
  const mismatch = describeMismatch(pattern, text);
  failWith(failure, isWanted ? mismatch : mismatch.replace('did not', 'was expected to not'));
}

/** @param {unknown} text @param {RegExp} pattern @param {unknown} [message] */
function match(text, pattern, message) {
  checkMatch(match, text, pattern, message);
}

/** @param {unknown} text @param {RegExp} pattern @param {unknown} [message] */
function doesNotMatch(text, pattern, message) {
  checkMatch(doesNotMatch, text, pattern, message);
}

const assert = makeOk();
const strict = Object.defineProperty(makeOk(), 'name', { value: 'strict' });

Object.assign(assert, { fail, AssertionError, ok: assert, ...comparisons });
Object.assign(assert, {
  throws,
  rejects,
  doesNotThrow,
  doesNotReject,
  ifError,
  match,
  doesNotMatch,
  strict,
});
defineUnsupported(assert, 'assert', ['CallTracker']);
Object.assign(strict, assert, {
  equal: comparisons.strictEqual,
  deepEqual: comparisons.deepStrictEqual,
  notEqual: comparisons.notStrictEqual,
  notDeepEqual: comparisons.notDeepStrictEqual,
});

module.exports = /** @type {typeof import('node:assert')} */ (/** @type {unknown} */ (assert));
