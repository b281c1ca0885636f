'use strict';
// fs.realpath and fs.realpathSync. Unlike their `native` forms and the promise, they look at each
// name of the path in a trip of its own.

const { Buffer } = require('../node/buffer');
const { dirname, join, resolve } = require('../node/path');
const { decodeName, toOptions, toPath } = require('./arguments');
const { early, tickBeforeCallback } = require('./forms');
const { toStats } = require('./stats');

/**
 * Finds the first link in an absolute path, and returns the path with that link replaced.
 * @param {import('./forms').Call} call
 * @param {string} path
 * @param {Set<string>} plain Paths already seen not to be links.
 * @returns {import('./forms').Steps} Undefined if there is none.
 */
function* replaceFirstLink(call, path, plain) {
  const names = path.split('/').filter(Boolean);
  let reached = '/';
  for (const [index, name] of names.entries()) {
    reached = join(reached, name);
    yield* tickBeforeCallback(call);
    if (plain.has(reached)) continue;
    if (toStats(yield early('lstat', reached)).isSymbolicLink()) {
      // This fails for a link that dangles or goes round in a circle.
      yield early('stat', reached);
      const target = String(decodeName(yield early('readlink', reached), 'utf8'));
      return resolve(dirname(reached), target, ...names.slice(index + 1));
    }
    plain.add(reached);
  }
}

/** @type {import('./forms').Operation} */
function* realpath(given, options = undefined) {
  const { encoding } = toOptions(options);
  const plain = new Set();
  let path = resolve(String(toPath(typeof given === 'object' && given ? given : String(given))));
  for (let next; (next = yield* replaceFirstLink(this, path, plain));) path = next;
  yield* tickBeforeCallback(this);
  return decodeName(Buffer.from(path), encoding);
}

module.exports = { realpath };
