'use strict';
// The text of a file's URL, for code that should not load the URL parser.

const { resolve } = require('../node/path');

/** What Node escapes in a path beyond what encodeURI does. @type {Record<string, string>} */
const ESCAPES = { '#': '%23', '?': '%3F', '~': '%7E' };

/** @param {string} path */
function hrefOfPath(path) {
  const resolved = resolve(path);
  const whole = path.endsWith('/') && resolved !== '/' ? `${resolved}/` : resolved;
  return `file://${encodeURI(whole.toWellFormed()).replace(/[#?~]/g, (mark) => ESCAPES[mark])}`;
}

module.exports = { hrefOfPath };
