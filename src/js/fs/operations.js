'use strict';
// The operations that fs and fs/promises both have, by name.

const simple = require('./simple');
const wholeFiles = require('./whole-files');

/** @typedef {import('./forms').Operation} Operation */

/**
 * Stands in for an operation whose module most programs never need.
 * @param {() => Operation} load
 * @param {number} length The operation's own.
 * @returns {Operation}
 */
function onDemand(load, length) {
  /** @type {Operation} */
  function operation(...args) {
    return load().apply(this, args);
  }
  return Object.defineProperty(operation, 'length', { value: length });
}

/** @type {Record<string, Operation>} */
const pathOperations = {
  access: simple.access,
  appendFile: wholeFiles.appendFile,
  chmod: simple.chmod,
  chown: simple.chown,
  copyFile: simple.copyFile,
  cp: onDemand(() => require('./copy').cp, 2),
  lchown: simple.lchown,
  link: simple.link,
  lstat: simple.lstat,
  lutimes: simple.lutimes,
  mkdir: onDemand(() => require('./trees').mkdir, 1),
  mkdtemp: simple.mkdtemp,
  open: simple.open,
  opendir: onDemand(() => require('./dir').opendir, 1),
  readdir: onDemand(() => require('./listing').readdir, 1),
  readFile: wholeFiles.readFile,
  readlink: simple.readlink,
  realpath: simple.realpath,
  rename: simple.rename,
  rm: onDemand(() => require('./trees').rm, 1),
  rmdir: onDemand(() => require('./trees').rmdir, 1),
  stat: simple.stat,
  statfs: simple.statfs,
  symlink: simple.symlink,
  truncate: wholeFiles.truncate,
  unlink: simple.unlink,
  utimes: simple.utimes,
  writeFile: wholeFiles.writeFile,
};

/** @type {Record<string, Operation>} */
const descriptorOperations = {
  close: simple.close,
  fchmod: simple.fchmod,
  fchown: simple.fchown,
  fdatasync: simple.fdatasync,
  fstat: simple.fstat,
  fsync: simple.fsync,
  ftruncate: simple.ftruncate,
  futimes: simple.futimes,
};

module.exports = { pathOperations, descriptorOperations, onDemand };
