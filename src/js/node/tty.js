'use strict';
// Packages that colour their output ask this module whether they may.

const { defineUnsupported } = require('../support/errors');
const process = require('./process');

/** @param {unknown} fd */
function isatty(fd) {
  return Boolean(fd === 1 ? process.stdout.isTTY : fd === 2 && process.stderr.isTTY);
}

module.exports = { isatty };
defineUnsupported(module.exports, 'tty', ['ReadStream', 'WriteStream']);
