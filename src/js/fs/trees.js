'use strict';
// Making and removing folders, one at a time or a whole tree.

const { Buffer } = require('../node/buffer');
const { dirname } = require('../node/path');
const { checkObject } = require('../support/errors');
const { toMode, toPath, toSwitch } = require('./arguments');
const { attempt, early, step, together } = require('./forms');
const { toEntries } = require('./listing');
const { toStats } = require('./stats');
const { systemError } = require('./system-error');

/** @typedef {import('./forms').Steps} Steps */
/** @typedef {import('./forms').Operation} Operation */
/** @typedef {import('./forms').Call} Call */

/**
 * Tries the deepest folder first, and backs up for as long as the parent is missing.
 * @param {string} path
 * @param {number} mode
 * @param {typeof step} trip Makes the steps that may be the last.
 * @returns {Steps} The first folder that it made, if any.
 */
function* makeTree(path, mode, trip) {
  let first;
  let { error } = yield* attempt(trip('mkdir', path, mode));
  if (error?.code === 'ENOENT' && dirname(path) !== path && path !== '') {
    first = yield* makeTree(dirname(path), mode, early);
    ({ error } = yield* attempt(trip('mkdir', path, mode)));
  }
  if (!error) return first ?? path;
  if (error.code !== 'EEXIST') throw error;
  const { result, error: unreachable } = yield* attempt(trip('stat', path));
  if (unreachable) throw asErrorOf('mkdir', unreachable);
  if (!toStats(result).isDirectory()) throw error;
  return first;
}

/** @param {string} syscall @param {Error & { syscall: string }} error */
function asErrorOf(syscall, error) {
  /** @param {string} text */
  const reword = (text) => text.replace(`, ${error.syscall} `, `, ${syscall} `);
  return Object.assign(error, {
    message: reword(error.message),
    stack: reword(error.stack ?? ''),
    syscall,
  });
}

/** @type {Operation} */
function* mkdir(given, options = undefined) {
  const isMode = typeof options === 'number' || typeof options === 'string';
  const path = toPath(given);
  const isRecursive = toSwitch(options, 'recursive');
  const mode = toMode(isMode ? options : options?.mode, 0o777);
  if (isRecursive) return yield* makeTree(String(path), mode, step);
  yield step('mkdir', path, mode);
}

/** Names are joined as bytes, since they need not be UTF-8. @param {string | Buffer} folder @param {Buffer} name */
const childPath = (folder, name) => Buffer.concat([Buffer.from(folder), Buffer.from('/'), name]);

/** @param {Call} call @param {string | Buffer} path @param {typeof step} trip @returns {Steps} */
function* removeFolder(call, path, trip) {
  const { error } = yield* attempt(early('rmdir', path));
  if (error?.code !== 'ENOTEMPTY') {
    if (error) throw error;
    return;
  }
  const entries = toEntries(yield early('scandir', path), path, 'buffer');
  const removals = entries.map(({ name }) => removeTree(call, childPath(path, name), early));
  yield* together(call, removals);
  yield trip('rmdir', path);
}

/** What is already gone is no failure. @param {Call} call @param {string | Buffer} path @param {typeof step} trip @returns {Steps} */
function* removeTree(call, path, trip) {
  try {
    if (toStats(yield early('lstat', path)).isDirectory()) yield* removeFolder(call, path, trip);
    else yield trip('unlink', path);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}

/** @type {Operation} */
function* rm(given, options = {}) {
  const path = toPath(given);
  checkObject(options, 'options');
  const isRecursive = toSwitch(options, 'recursive');
  const isForced = toSwitch(options, 'force');
  const { result, error } = yield* attempt(early('lstat', path));
  if (error && !(isForced && error.code === 'ENOENT')) throw error;
  if (!error && !isRecursive && toStats(result).isDirectory()) {
    throw systemError('ERR_FS_EISDIR', 'rm', 'is a directory', String(path));
  }
  yield* removeTree(this, path, step);
}

let hasWarned = false;

function warnOfRecursiveRmdir() {
  if (hasWarned) return;
  hasWarned = true;
  require('../node/process').emitWarning(
    'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
      'Use fs.rm(path, { recursive: true }) instead',
    'DeprecationWarning',
    'DEP0147',
  );
}

/** @type {Operation} */
function* rmdir(given, options = {}) {
  const path = toPath(given);
  checkObject(options, 'options');
  if (toSwitch(options, 'recursive')) {
    warnOfRecursiveRmdir();
    const status = yield early(this.form === 'promise' ? 'stat' : 'lstat', path);
    if (toStats(status).isDirectory()) return yield* removeTree(this, path, step);
  }
  yield step('rmdir', path);
}

module.exports = { mkdir, rm, rmdir, makeTree };
