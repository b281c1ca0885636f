'use strict';
// Packages that colour their output ask this module whether they may.

const { defineUnsupported } = require('../support/errors');
const { defineLazy } = require('../support/lazy');

/** @param {unknown} fd */
function isatty(fd) {
  if (fd === 0) return binding('input').kind() === 'terminal';
  return (fd === 1 || fd === 2) && binding('process').terminal(fd) !== undefined;
}

module.exports = defineLazy(
  { isatty },
  { WriteStream: () => require('../process/terminal').WriteStream },
);
defineUnsupported(module.exports, 'tty', ['ReadStream']);
