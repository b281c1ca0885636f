'use strict';
// Properties whose module loads only when they are first read.

/**
 * @template {object} Target
 * @param {Target} target
 * @param {Record<string, () => unknown>} loaders
 */
function defineLazy(target, loaders, enumerable = true) {
  for (const name of Object.keys(loaders)) {
    /** @param {unknown} value */
    const settle = (value) => {
      Reflect.defineProperty(target, name, { value, writable: true });
      return value;
    };
    const get = () => settle(loaders[name]());
    Object.defineProperty(target, name, { get, set: settle, enumerable, configurable: true });
  }
  return target;
}

module.exports = { defineLazy };
