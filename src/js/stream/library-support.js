'use strict';
// The helpers and argument checks that readable-stream calls, under the names that it uses.

const { checkInteger, checkObject, checkSignal, checkType } = require('../support/errors');

/** @param {Function} callback */
function once(callback) {
  let isSpent = false;
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
    if (isSpent) return;
    isSpent = true;
    Reflect.apply(callback, this, args);
  };
}

function createDeferredPromise() {
  /** @type {any} */
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
}

/** @type {(value: unknown, name: string) => void} */
const validateBoolean = (value, name) => checkType(value, 'boolean', name);
/** @type {(value: unknown, name: string) => void} */
const validateFunction = (value, name) => checkType(value, 'function', name);

module.exports = {
  kEmptyObject: Object.freeze({}),
  once,
  createDeferredPromise,
  debuglog: () => () => {},
  deprecate: (/** @type {Function} */ deprecated) => deprecated,
  /** @type {(value: unknown, options: object) => string} */
  inspect: (value, options) => require('../node/util').inspect(value, options),
  /** @type {(signal: any, listener: () => void) => unknown} */
  addAbortListener: (signal, listener) =>
    require('../events/targets').addAbortListener(signal, listener),
  AbortSignalAny: (/** @type {any[]} */ signals) =>
    require('../web/abort').AbortSignal.any(signals),
  validateAbortSignal: checkSignal,
  validateBoolean,
  validateFunction,
  validateInteger: checkInteger,
  validateObject: checkObject,
};
