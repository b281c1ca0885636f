'use strict';
// Every name inside a `with` is looked for in its object first, the ones that we add too.

const { proxyDetails } = require('./proxies');

const { deleteProperty, get, has, set } = Reflect;
const { Proxy } = globalThis;

/**
 * Returns the object to use for `with (object)`. A proxy would see our names, and might claim them.
 * @param {any} object
 */
function withObject(object) {
  if (!proxyDetails(object)) return object;
  return new Proxy(
    {},
    {
      has: (_target, key) =>
        !(typeof key === 'string' && key.startsWith('$ls$')) && has(object, key),
      get: (_target, key) => get(object, key),
      set: (_target, key, value) => set(object, key, value),
      deleteProperty: (_target, key) => deleteProperty(object, key),
    },
  );
}

module.exports = { withObject };
