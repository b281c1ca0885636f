'use strict';
// The `buffer` module.

const { Buffer } = require('../buffer/buffer');
const { MAX_LENGTH } = require('../buffer/checks');
const { bytesOf, utf8 } = require('../buffer/encodings');
const { printing } = require('../buffer/methods');
const { defineUnsupported, invalidArgType } = require('../support/errors');
const { defineLazy } = require('../support/lazy');

const MAX_STRING_LENGTH = 536870888;

/** @param {any} input */
function inputBytes(input) {
  const { isAnyArrayBuffer, isTypedArray } = require('./util/types');
  if (isTypedArray(input) || isAnyArrayBuffer(input)) return bytesOf(input);
  throw invalidArgType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

/** Only valid UTF-8 comes back unchanged from being decoded. @param {unknown} input */
function isUtf8(input) {
  const bytes = inputBytes(input);
  return Buffer.from(utf8.decode(bytes)).equals(bytes);
}

module.exports = {
  Buffer,
  SlowBuffer: function SlowBuffer(/** @type {number} */ size) {
    return Buffer.allocUnsafeSlow(size);
  },
  isUtf8,
  isAscii: (/** @type {unknown} */ input) => inputBytes(input).every((byte) => byte < 0x80),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  get INSPECT_MAX_BYTES() {
    return printing.maxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    printing.maxBytes = count;
  },
};

defineLazy(module.exports, {
  atob: () => require('../web/base64').atob,
  btoa: () => require('../web/base64').btoa,
  Blob: () => require('../web/blob').Blob,
  File: () => require('../web/file').File,
});
defineUnsupported(module.exports, 'buffer', ['transcode', 'resolveObjectURL']);
