'use strict';
// What a failed assertion says when the program gives it no message.

const process = require('process');
const { inspect } = require('../inspect/formatter');
const { isObject } = require('../language/intrinsics');
const { diffLines } = require('./diff');

/** @type {Record<string, string>} */
const HEADINGS = {
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  strictEqual: 'Expected values to be strictly equal:',
  strictEqualObject: 'Expected "actual" to be reference-equal to "expected":',
  deepEqual: 'Expected values to be loosely deep-equal:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notStrictEqualObject: 'Expected "actual" not to be reference-equal to "expected":',
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
  notIdentical: 'Values have same structure but are not reference-equal:',
  notDeepEqualUnequal: 'Expected values not to be loosely deep-equal:',
};

/** Two values no longer than this together are set on one line. */
const MAX_SHORT_LENGTH = 12;

/** @param {number} code @returns {(text: string) => string} */
const paint = (code) => (text) => (process.stderr.isTTY ? `\x1b[${code}m${text}\x1b[39m` : text);
const palette = { added: paint(32), removed: paint(31), note: paint(34) };

/** @param {unknown} value */
function show(value) {
  return inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
    getters: true,
  });
}

/** @param {string} text */
function firstLines(text) {
  const lines = text.split('\n');
  return lines.length > 50 ? [...lines.slice(0, 46), palette.note('...')].join('\n') : text;
}

/** @param {string} text @param {number} limit */
const shorten = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/**
 * A row with a caret under the first difference of two short lines, or none.
 * @param {string} actual
 * @param {string} expected
 */
function caretRows(actual, expected) {
  const width = process.stderr.isTTY ? process.stderr.columns : 80;
  const length = actual.length + expected.length;
  if (length <= MAX_SHORT_LENGTH || length >= width) return [];
  let column = 0;
  while (actual[column] === expected[column]) column++;
  return column > 2 ? [`  ${' '.repeat(column)}^`] : [];
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator */
function describeDifference(actual, expected, operator) {
  const [left, right] = [show(actual), show(expected)];
  if (left === right) return `${HEADINGS.notIdentical}\n\n${firstLines(left)}\n`;

  const areReferences =
    operator === 'strictEqual' &&
    isObject(actual) &&
    isObject(expected) &&
    typeof actual === typeof expected;
  const heading = HEADINGS[areReferences ? 'strictEqualObject' : operator];
  const areLines = !left.includes('\n') && !right.includes('\n');
  const areShort = left.length + right.length <= MAX_SHORT_LENGTH;
  const areZeros = actual === 0 && expected === 0;
  if (areLines && areShort && !isObject(actual) && !isObject(expected) && !areZeros) {
    return `${heading}\n\n${left} !== ${right}\n`;
  }

  const { rows, hasGaps } = diffLines(left.split('\n'), right.split('\n'), palette);
  const legend = `${palette.added('+ actual')} ${palette.removed('- expected')}`;
  const skipped = hasGaps ? ` ${palette.note('...')} Lines skipped` : '';
  const caret = areLines && !areReferences ? caretRows(left, right) : [];
  return [heading, legend + skipped, '', ...rows, ...caret].join('\n');
}

/** @param {unknown} actual @param {string} operator */
function describeSameness(actual, operator) {
  const isReference = operator === 'notStrictEqual' && isObject(actual);
  const heading = HEADINGS[isReference ? 'notStrictEqualObject' : operator];
  const text = firstLines(show(actual));
  if (text.includes('\n')) return `${heading}\n\n${text}\n`;
  return `${heading}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator */
function describeLoosely(actual, expected, operator) {
  const texts = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && texts[0] === texts[1]) {
    return shorten(`${HEADINGS.notDeepEqual}\n\n${texts[0]}`, 1024);
  }
  const [left, right] = texts.map((text) => shorten(text, 512));
  if (operator === 'deepEqual') {
    return `${HEADINGS.deepEqual}\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  }
  if (operator === 'notDeepEqual') {
    return `${HEADINGS.notDeepEqualUnequal}\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
  }
  return `${left} ${operator} ${right}`;
}

/** A copy without the stack, which would fill the message with differences. @param {Error} error */
function withoutStack(error) {
  const copy = Object.create(Object.getPrototypeOf(error), {
    message: { value: error.message },
    ...(Object.hasOwn(error, 'cause') && { cause: { value: error.cause } }),
  });
  return Object.defineProperties(copy, Object.getOwnPropertyDescriptors({ ...error }));
}

/** @param {any} actual @param {any} expected @param {string} operator @returns {string} */
function describeFailure(actual, expected, operator) {
  const areErrors = [actual, expected].every((value) => value instanceof Error && 'stack' in value);
  const [left, right] = areErrors ? [actual, expected].map(withoutStack) : [actual, expected];
  if (operator === 'strictEqual' || operator === 'deepStrictEqual') {
    return describeDifference(left, right, operator);
  }
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') {
    return describeSameness(left, operator);
  }
  return describeLoosely(left, right, operator);
}

module.exports = { describeFailure };
