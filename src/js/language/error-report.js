'use strict';
// What is said about an error that ends the program.

const { preview } = require('./preview');

/** @param {unknown} error */
function reportUncaught(error) {
  const text = `${require('../node/util').inspect(error)}\n`;
  return { text, message: `Uncaught ${preview(error)}`, source: -1, line: 0 };
}

module.exports = { reportUncaught };
