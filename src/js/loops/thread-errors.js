'use strict';
// A thread's uncaught error, on its way to the parent. Unlike a clone it keeps its own properties.

const types = require('../node/util/types');
const { pack, unpack } = require('./parcels');

/** @param {unknown} value */
function isCloneable(value) {
  try {
    pack(value);
    return true;
  } catch {
    return false;
  }
}

/** @param {any} error */
function packError(error) {
  if (!isCloneable(error)) return pack({ error: require('../node/util').inspect(error) });
  if (!types.isNativeError(error)) return pack({ error });
  const properties = Object.entries(error).filter(([, value]) => isCloneable(value));
  return pack({ error, name: `${error.name}`, properties });
}

/** @param {import('./parcels').Parcel} parcel */
function unpackError(parcel) {
  const { error, name, properties } = unpack(parcel).value;
  if (!properties) return error;
  if (name !== error.name) {
    Object.defineProperty(error, 'name', { value: name, writable: true, configurable: true });
  }
  return Object.assign(error, Object.fromEntries(properties));
}

module.exports = { packError, unpackError };
