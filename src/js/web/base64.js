'use strict';
// atob and btoa.

const { encodingNamed } = require('../buffer/encodings');
const { DOMException } = require('./dom-exception');
const { requireArguments } = require('./interface');

const base64 = encodingNamed('base64');
const latin1 = encodingNamed('latin1');

const invalid = (message = 'Invalid character') =>
  new DOMException(message, 'InvalidCharacterError');

/** @param {unknown} input */
function btoa(input) {
  requireArguments(arguments.length, 'input');
  const text = `${input}`;
  if (/[\u0100-\uffff]/.test(text)) throw invalid();
  return base64.decode(latin1.encode(text));
}

/** @param {unknown} input */
function atob(input) {
  requireArguments(arguments.length, 'input');
  const padded = `${input}`.replace(/[\t\n\f\r ]/g, '');
  const digits = padded.length % 4 === 0 ? padded.replace(/={1,2}$/, '') : padded;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalid();
  if (digits.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
  return latin1.decode(base64.encode(digits));
}

module.exports = { atob, btoa };
