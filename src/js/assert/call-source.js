'use strict';
// The text of a call as the program wrote it, which assert.ok() quotes.

const { tokTypes, tokenizer } = require('acorn');
const { unitsByFilename } = require('../language/units');
const { Lines } = require('../rewrite/places');

/** Where `callee` was called from. @param {Function} callee */
function placeOfCall(callee) {
  const holder = { stack: '' };
  Error.captureStackTrace(holder, callee);
  const frame = /^ {4}at (?:.*? \()?(.*):(\d+):(\d+)\)?$/m.exec(`${holder.stack}`);
  return frame && { filename: frame[1], line: Number(frame[2]), column: Number(frame[3]) - 1 };
}

/** The start of `code`, up to where its first parenthesis closes. @param {string} code */
function firstCall(code) {
  let depth = 0;
  for (const { type, end } of tokenizer(code, { ecmaVersion: 'latest' })) {
    if (type === tokTypes.parenL) depth++;
    if (type === tokTypes.parenR && --depth === 0) return code.slice(0, end);
  }
  return undefined;
}

/** Returns undefined if the caller has no source. @param {Function} callee */
function sourceOfCall(callee) {
  const place = placeOfCall(callee);
  const text = place && unitsByFilename[place.filename]?.text;
  if (!place || !text) return undefined;

  // A stack points at a method's name, and the quotation starts at its object.
  const offset = new Lines(text).offsetAt(place.line, place.column);
  let start = offset;
  while (start > 0 && /[\w$.]/.test(text[start - 1])) start--;
  const indentation = new RegExp(`\\r?\\n[ \\t]{0,${place.column - (offset - start)}}`, 'g');
  return firstCall(text.slice(start))?.replace(indentation, '\n  ');
}

module.exports = { sourceOfCall };
