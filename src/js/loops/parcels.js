'use strict';
// The forms in which a value crosses to another engine: src/runtime/loops/parcel.h

const { parse, stringify } = JSON;

/**
 * @typedef {object} Parcel
 * @property {string} text
 * @property {ArrayBuffer[]} [buffers]
 * @property {any[]} [shared]
 * @property {number[]} [ports] Only on the way out.
 */

/** A structured clone. @param {unknown} value @param {Iterable<unknown>} [transferList] @returns {Parcel} */
function pack(value, transferList) {
  const { data, ...attachments } = require('../web/serialization').serialize(value, transferList);
  return { text: stringify(data), ...attachments };
}

/** Returns the value and the ports that came with it. @param {Parcel} parcel */
function unpack({ text, buffers = [], shared = [] }) {
  for (const buffer of shared) require('./shared-buffer').markAsShared(buffer);
  return require('../web/serialization').deserialize({ data: parse(text), buffers, shared });
}

/** @param {unknown} value @returns {Parcel} */
const packJson = (value) => ({ text: stringify(value) });

/** @param {Parcel} parcel */
const unpackJson = ({ text }) => parse(text);

/** @param {Uint8Array} bytes @returns {Parcel} */
const packBytes = (bytes) => ({ text: '', buffers: [new Uint8Array(bytes).buffer] });

/** @param {Parcel} parcel */
const unpackBytes = ({ buffers = [] }) => new Uint8Array(buffers[0]);

module.exports = { pack, unpack, packJson, unpackJson, packBytes, unpackBytes };
