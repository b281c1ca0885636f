'use strict';
// Module namespace objects. Their properties look like data and yet are live and read-only, which
// takes a proxy.

const { EngineProxy, lastRefusal } = require('../language/proxies');

/** @param {string} key @param {string} message */
function refuse(key, message) {
  Object.assign(lastRefusal, { key, message });
  return false;
}

/** @param {Map<string, () => unknown>} getters One for each export. */
function makeNamespace(getters) {
  const names = [...getters.keys()].sort();
  const target = Object.create(null);
  for (const name of names)
    Object.defineProperty(target, name, { writable: true, enumerable: true });
  Object.defineProperty(target, Symbol.toStringTag, { value: 'Module' });
  Object.preventExtensions(target);

  /** @param {any} key */
  function describe(key) {
    const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
    const getter = getters.get(key);
    return getter ? { ...descriptor, value: getter() } : descriptor;
  }

  return new EngineProxy(target, {
    get(_target, /** @type {any} */ key) {
      const getter = getters.get(key);
      return getter ? getter() : target[key];
    },
    set(_target, key) {
      const name = String(key);
      if (!(key in target))
        return refuse(name, `Cannot add property ${name}, object is not extensible`);
      return refuse(
        name,
        `Cannot assign to read only property '${name}' of object '[object Module]'`,
      );
    },
    deleteProperty(_target, key) {
      const name = String(key);
      return (
        !(key in target) || refuse(name, `Cannot delete property '${name}' of [object Module]`)
      );
    },
    ownKeys: () => [...names, Symbol.toStringTag],
    getOwnPropertyDescriptor: (_target, key) => describe(key),
    // Only a definition that changes nothing is allowed.
    defineProperty(_target, key, wanted) {
      /** @type {any} */
      const current = describe(key);
      if (!current) return false;
      const fields = Object.entries(wanted);
      return fields.every(([field, value]) => field in current && Object.is(current[field], value));
    },
  });
}

module.exports = { makeNamespace };
