'use strict';
// Binary arguments.

const { bytesOf } = require('../buffer/encodings');
const { isAnyArrayBuffer } = require('../node/util/types');

/** The memory of an ArrayBuffer or view as bytes, or undefined for anything else. @param {any} value */
function viewOf(value) {
  return ArrayBuffer.isView(value) || isAnyArrayBuffer(value) ? bytesOf(value) : undefined;
}

module.exports = { viewOf };
