'use strict';
// The operations that take one trip, and have nothing to do but check their arguments.

const { codedError } = require('../support/errors');
const {
  decodeName,
  toDescriptor,
  toFlags,
  toLength,
  toMode,
  toModeBits,
  toOptions,
  toOwner,
  toPath,
  toSeconds,
} = require('./arguments');
const { attempt, step } = require('./forms');
const { toStats, toStatFs } = require('./stats');
const { Buffer } = require('../node/buffer');

/** @typedef {import('./forms').Operation} Operation */

/** @type {(key: string, toSubject: (subject: any) => unknown) => Operation} */
const statWith = (key, toSubject) =>
  function* (subject, options = undefined) {
    const { result, error } = yield* attempt(step(key, toSubject(subject)));
    if (!error) return toStats(result, options);
    const isOptional = this.form === 'sync' && options?.throwIfNoEntry === false;
    if (!isOptional || error.code !== 'ENOENT') throw error;
  };

/** @type {(key: string, toSubject: (subject: any) => unknown) => Operation} */
const actWith = (key, toSubject) =>
  function* (subject) {
    yield step(key, toSubject(subject));
  };

/** @type {(key: string, toSubject: (subject: any) => unknown) => Operation} */
const chmodWith = (key, toSubject) =>
  function* (subject, mode) {
    yield step(key, toSubject(subject), toMode(mode));
  };

/** @type {(key: string, toSubject: (subject: any) => unknown) => Operation} */
const chownWith = (key, toSubject) =>
  function* (subject, uid, gid) {
    yield step(key, toSubject(subject), toOwner(uid, 'uid'), toOwner(gid, 'gid'));
  };

/** @type {(key: string, toSubject: (subject: any) => unknown) => Operation} */
const utimesWith = (key, toSubject) =>
  function* (subject, atime, mtime) {
    yield step(key, toSubject(subject), toSeconds(atime), toSeconds(mtime));
  };

/** @type {(key: string) => Operation} */
const nameWith = (key) =>
  function* (path, options = undefined) {
    const { encoding } = toOptions(options);
    return decodeName(yield step(key, toPath(path)), encoding);
  };

/** @param {unknown} type Matters only on Windows, and is checked everywhere. */
function checkSymlinkType(type) {
  if (typeof type !== 'string' || ['dir', 'file', 'junction'].includes(type)) return;
  const message = `Symlink type must be one of "dir", "file", or "junction". Received "${type}"`;
  throw codedError(Error, 'ERR_FS_INVALID_SYMLINK_TYPE', message);
}

/** @type {Record<string, Operation>} */
module.exports = {
  stat: statWith('stat', toPath),
  lstat: statWith('lstat', toPath),
  fstat: statWith('fstat', toDescriptor),
  unlink: actWith('unlink', toPath),
  close: actWith('close', toDescriptor),
  fsync: actWith('fsync', toDescriptor),
  fdatasync: actWith('fdatasync', toDescriptor),
  chmod: chmodWith('chmod', toPath),
  fchmod: chmodWith('fchmod', toDescriptor),
  chown: chownWith('chown', toPath),
  lchown: chownWith('lchown', toPath),
  fchown: chownWith('fchown', toDescriptor),
  utimes: utimesWith('utime', toPath),
  lutimes: utimesWith('lutime', toPath),
  futimes: utimesWith('futime', toDescriptor),
  readlink: nameWith('readlink'),
  realpath: nameWith('realpath'),

  *open(path, flags = undefined, mode = undefined) {
    return yield step('open', toPath(path), toFlags(flags), toMode(mode, 0o666));
  },

  *access(path, mode = undefined) {
    yield step('access', toPath(path), toModeBits(mode));
  },

  *statfs(path, options = undefined) {
    return toStatFs(yield step('statfs', toPath(path)), options);
  },

  *ftruncate(fd, length = undefined) {
    yield step('ftruncate', toDescriptor(fd), toLength(length));
  },

  *rename(oldPath, newPath) {
    yield step('rename', toPath(oldPath, 'oldPath'), toPath(newPath, 'newPath'));
  },

  *link(existingPath, newPath) {
    yield step('link', toPath(existingPath, 'existingPath'), toPath(newPath, 'newPath'));
  },

  *symlink(target, path, type = undefined) {
    checkSymlinkType(type);
    yield step('symlink', toPath(target, 'target'), toPath(path));
  },

  *copyFile(source, destination, mode = undefined) {
    yield step('copyfile', toPath(source, 'src'), toPath(destination, 'dest'), toModeBits(mode));
  },

  *mkdtemp(prefix, options = undefined) {
    const { encoding } = toOptions(options);
    const template = Buffer.concat([Buffer.from(toPath(prefix, 'prefix')), Buffer.from('XXXXXX')]);
    return decodeName(yield step('mkdtemp', template), encoding);
  },
};
