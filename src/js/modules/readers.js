'use strict';
// Reads the files of ES modules on the threadpool.

const { sourceLimit } = require('../core/settings');
const { readTextOnPool } = require('../fs/sources');

/** @typedef {(file: string, done: (error: unknown, text?: string) => void) => void} Reader */

/** Until the main module runs, nothing can tell how many trips a file took. @type {Reader} */
const readInOneTrip = (file, done) => readTextOnPool(file, 'import', done);

/** Once it runs, immediates and timers get in between open, fstat, read and close. @type {Reader} */
function readInNodesTrips(file, done) {
  const { callbackForm } = require('../fs/forms');
  const read = callbackForm('import()', require('../fs/whole-files').readChecked);
  /** @param {number} size */
  function checkSize(size) {
    if (sourceLimit === 0 || size <= sourceLimit) return;
    throw new RangeError(`${file} is over the size limit for a source file; --max-source sets it`);
  }
  read(file, checkSize, (/** @type {unknown} */ error, /** @type {Buffer} */ bytes) =>
    error ? done(error) : done(null, bytes.toString()),
  );
}

module.exports = { readInOneTrip, readInNodesTrips };
