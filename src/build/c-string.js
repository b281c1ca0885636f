'use strict';
// Writes text as a string literal of C.

/** @param {string} text */
function stringLiteral(text) {
  // The question mark is escaped because C11 has trigraphs.
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
  return `"${escaped}"`;
}

module.exports = { stringLiteral };
