'use strict';
// Where process.stdout and process.stderr write. A worker thread puts its own function here.

/** @type {{ write: (fd: number, chunk: string | Uint8Array) => void }} */
module.exports = { write: binding('output').write };
