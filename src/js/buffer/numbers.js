'use strict';
// Buffer's methods that read and write numbers, such as readUInt16BE.

const { checkType, outOfRange } = require('../support/errors');
const { outOfBounds } = require('./checks');

/**
 * How one type of number is stored. Both functions work on `scratch`, high byte first.
 * @typedef {object} Layout
 * @property {number} size
 * @property {() => number | bigint} load
 * @property {(value: any) => void} store Throws if the value does not fit.
 */

const scratch = new DataView(new ArrayBuffer(8));

/** @param {any} value @param {string} name @param {number} min @param {number} max */
function checkPosition(value, name, min, max) {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  checkType(value, 'number', name);
  if (Math.floor(value) !== value) throw outOfRange(name, 'an integer', value);
  throw max < 0 ? outOfBounds() : outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/** @param {number} bits @param {boolean} isSigned @param {string} suffix 'n' for a BigInt. */
function describeRange(bits, isSigned, suffix) {
  const magnitude = isSigned ? bits - 1 : bits;
  if (bits <= 32) return `>= ${isSigned ? -(2 ** magnitude) : 0} and <= ${2 ** magnitude - 1}`;
  const limit = `2${suffix} ** ${magnitude}${suffix}`;
  return `>= ${isSigned ? `-(${limit})` : `0${suffix}`} and < ${limit}`;
}

/** @param {number} size @param {boolean} isSigned @returns {Layout} */
function integerLayout(size, isSigned) {
  const span = 2 ** (8 * size);
  const min = isSigned ? -span / 2 : 0;
  const max = min + span - 1;
  return {
    size,
    load() {
      let value = 0;
      for (let index = 0; index < size; index++) value = value * 256 + scratch.getUint8(index);
      return value > max ? value - span : value;
    },
    store(input) {
      const value = +input;
      if (value < min || value > max) {
        throw outOfRange('value', describeRange(8 * size, isSigned, ''), value);
      }
      let rest = Math.trunc(value);
      for (let index = size - 1; index >= 0; index--, rest = Math.floor(rest / 256)) {
        scratch.setUint8(index, rest);
      }
    },
  };
}

/** @param {boolean} isSigned @returns {Layout} */
function bigIntegerLayout(isSigned) {
  const wrap = isSigned ? BigInt.asIntN : BigInt.asUintN;
  return {
    size: 8,
    load: () => wrap(64, scratch.getBigUint64(0)),
    store(value) {
      if (wrap(64, value) !== value)
        throw outOfRange('value', describeRange(64, isSigned, 'n'), value);
      scratch.setBigUint64(0, value);
    },
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {Layout} layout
 * @param {boolean} isLittle
 */
function read(bytes, offset, { size, load }, isLittle) {
  checkPosition(offset, 'offset', 0, bytes.length - size);
  for (let index = 0; index < size; index++) {
    scratch.setUint8(isLittle ? size - 1 - index : index, bytes[offset + index]);
  }
  return load();
}

/**
 * @param {Uint8Array} bytes
 * @param {unknown} value
 * @param {number} offset
 * @param {Layout} layout
 * @param {boolean} isLittle
 */
function write(bytes, value, offset, { size, store }, isLittle) {
  store(value);
  checkPosition(offset, 'offset', 0, bytes.length - size);
  for (let index = 0; index < size; index++) {
    bytes[offset + index] = scratch.getUint8(isLittle ? size - 1 - index : index);
  }
  return offset + size;
}

/** @type {Record<string, (this: Uint8Array, ...operands: any[]) => unknown>} */
const methods = {};

/** @param {string} type @param {Layout} layout */
function defineFixed(type, layout) {
  for (const order of layout.size > 1 ? ['LE', 'BE'] : ['']) {
    const isLittle = order === 'LE';
    methods[`read${type}${order}`] = function (offset = 0) {
      return read(this, offset, layout, isLittle);
    };
    methods[`write${type}${order}`] = function (value, offset = 0) {
      return write(this, value, offset, layout, isLittle);
    };
  }
}

/** @param {string} type @param {boolean} isSigned */
function defineIntegers(type, isSigned) {
  const layouts = [1, 2, 3, 4, 5, 6].map((size) => integerLayout(size, isSigned));
  /** @param {number} size */
  function layoutOf(size) {
    checkPosition(size, 'byteLength', 1, layouts.length);
    return layouts[size - 1];
  }
  for (const order of ['LE', 'BE']) {
    methods[`read${type}${order}`] = function (offset, size) {
      checkType(offset, 'number', 'offset');
      return read(this, offset, layoutOf(size), order === 'LE');
    };
    methods[`write${type}${order}`] = function (value, offset, size) {
      return write(this, value, offset, layoutOf(size), order === 'LE');
    };
  }
  for (const size of [1, 2, 4]) defineFixed(`${type}${8 * size}`, layoutOf(size));
  defineFixed(`Big${type}64`, bigIntegerLayout(isSigned));
}

defineIntegers('Int', true);
defineIntegers('UInt', false);
defineFixed('Float', {
  size: 4,
  load: () => scratch.getFloat32(0),
  store: (value) => scratch.setFloat32(0, value),
});
defineFixed('Double', {
  size: 8,
  load: () => scratch.getFloat64(0),
  store: (value) => scratch.setFloat64(0, value),
});
for (const name of Object.keys(methods)) methods[name.replace('UInt', 'Uint')] = methods[name];

module.exports = methods;
