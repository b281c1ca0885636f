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
  const readFile = callbackForm('import()', require('../fs/whole-files').readFile);
  readFile(file, (/** @type {unknown} */ error, /** @type {Buffer} */ bytes) => {
    if (error) return done(error);
    if (sourceLimit === 0 || bytes.length <= sourceLimit) return done(null, bytes.toString());
    done(new RangeError(`${file} is over the size limit for a source file; --max-source sets it`));
  });
}

module.exports = { readInOneTrip, readInNodesTrips };
