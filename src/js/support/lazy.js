'use strict';
// Properties whose module loads only when they are first read.

/**
 * @template {object} Target
 * @template {Record<string, () => unknown>} Loaders
 * @param {Target} target
 * @param {Loaders} loaders
 * @returns {Target & { [Name in keyof Loaders]: ReturnType<Loaders[Name]> }}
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
  return /** @type {any} */ (target);
}

module.exports = { defineLazy };
