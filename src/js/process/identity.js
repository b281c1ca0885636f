'use strict';
// What `process` says about the made-up machine and user that `os` describes.

const os = require('../node/os');

/** @param {unknown} [mask] */
function umask(mask) {
  if (mask !== undefined) throw require('../support/errors').unsupported('setting process.umask');
  return 0o022;
}

const getuid = () => os.userInfo().uid;
const getgid = () => os.userInfo().gid;

module.exports = { umask, getuid, getgid };
