'use strict';
// Checks the options of a compression, and opens zlib's state for it.

const { viewOf } = require('../support/bytes');
const {
  checkType,
  codedError,
  invalidArgType,
  outOfRange,
  unsupported,
} = require('../support/errors');
const { constants: Z } = require('./constants');

const native = binding('zlib');

const MAX_OUTPUT = 2 ** 32;

/** @typedef {{ compresses: boolean, wrapper: 'zlib' | 'gzip' | 'either' | 'none' | 'brotli' }} Format */

/** @param {any} options @param {string} key @param {number} min @param {number} max @param {number} usual */
function numberOption(options, key, min, max, usual) {
  const value = options?.[key];
  const name = `options.${key}`;
  if (value === undefined || Number.isNaN(value)) return usual;
  checkType(value, 'number', name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** zlib takes the kind of wrapper in the same number as the window's size. @param {Format} format @param {any} options */
function windowBitsOf({ compresses, wrapper }, options) {
  const isFromHeader = !compresses && wrapper !== 'none' && !options?.windowBits;
  // Only with the zlib wrapper can it compress for the smallest window.
  const least = compresses && wrapper !== 'zlib' ? Z.Z_MIN_WINDOWBITS + 1 : Z.Z_MIN_WINDOWBITS;
  const bits = isFromHeader
    ? 0
    : numberOption(options, 'windowBits', least, Z.Z_MAX_WINDOWBITS, Z.Z_DEFAULT_WINDOWBITS);
  return { zlib: bits, gzip: bits + 16, either: bits + 32, none: -bits }[
    /** @type {'zlib'} */ (wrapper)
  ];
}

/** @param {unknown} dictionary */
function dictionaryOf(dictionary) {
  const bytes = viewOf(dictionary);
  if (bytes || dictionary === undefined) return bytes;
  const accepted = 'an instance of Buffer, TypedArray, DataView, or ArrayBuffer';
  throw invalidArgType('options.dictionary', accepted, dictionary);
}

/** @param {Format} format @param {any} options */
function openZlib(format, options) {
  const option = numberOption.bind(undefined, options);
  return {
    flush: option('flush', Z.Z_NO_FLUSH, Z.Z_BLOCK, Z.Z_NO_FLUSH),
    finishFlush: option('finishFlush', Z.Z_NO_FLUSH, Z.Z_BLOCK, Z.Z_FINISH),
    fullFlush: Z.Z_FULL_FLUSH,
    state: native.open(
      format.compresses,
      windowBitsOf(format, options),
      option('level', Z.Z_MIN_LEVEL, Z.Z_MAX_LEVEL, Z.Z_DEFAULT_LEVEL),
      option('memLevel', Z.Z_MIN_MEMLEVEL, Z.Z_MAX_MEMLEVEL, Z.Z_DEFAULT_MEMLEVEL),
      option('strategy', Z.Z_DEFAULT_STRATEGY, Z.Z_FIXED, Z.Z_DEFAULT_STRATEGY),
      dictionaryOf(options?.dictionary),
    ),
  };
}

/** @param {[string, unknown]} parameter */
function brotliParameter([key, value]) {
  if (!(Number(key) >= 0 && Number(key) <= Z.BROTLI_PARAM_NDIRECT)) {
    throw codedError(
      RangeError,
      'ERR_BROTLI_INVALID_PARAM',
      `${key} is not a valid Brotli parameter`,
    );
  }
  if (typeof value !== 'boolean') checkType(value, 'number', 'options.params[key]');
  return [Number(key), Number(value)];
}

/** @param {Format} format @param {any} options */
function openBrotli({ compresses }, options) {
  const parameters = Object.entries(options?.params ?? {}).flatMap(brotliParameter);
  /** @param {string} key @param {number} usual */
  const operation = (key, usual) =>
    numberOption(options, key, 0, Z.BROTLI_OPERATION_EMIT_METADATA, usual);
  return {
    flush: operation('flush', Z.BROTLI_OPERATION_PROCESS),
    finishFlush: operation('finishFlush', Z.BROTLI_OPERATION_FINISH),
    fullFlush: Z.BROTLI_OPERATION_FLUSH,
    state: native.openBrotli(compresses, ...parameters),
  };
}

/** @param {Format} format @param {any} options */
function openCodec(format, options) {
  if (options?.info) throw unsupported("zlib's info option");
  const option = numberOption.bind(undefined, options);
  return {
    chunkSize: option('chunkSize', Z.Z_MIN_CHUNK, Z.Z_MAX_CHUNK, Z.Z_DEFAULT_CHUNK),
    maxOutputLength: option('maxOutputLength', 1, MAX_OUTPUT, MAX_OUTPUT),
    ...(format.wrapper === 'brotli' ? openBrotli : openZlib)(format, options),
  };
}

module.exports = { openCodec };
