'use strict';
// State that follows a chain of callbacks. There are no hooks, and no ids for the running code.

const { context } = require('../core/context');
const { checkType, defineUnsupported } = require('../support/errors');

/** @typedef {import('../core/context').Stores} Stores */

const { apply } = Reflect;

/** @param {Stores} stores @param {Function} callback @param {unknown} self @param {unknown[]} args */
function callWithin(stores, callback, self, args) {
  const outer = context.current;
  context.current = stores;
  try {
    return apply(callback, self, args);
  } finally {
    context.current = outer;
  }
}

let lastResource = 1;

class AsyncResource {
  #stores = context.current;
  #id = ++lastResource;

  /** @param {string} type */
  constructor(type) {
    checkType(type, 'string', 'type');
  }

  /** @param {Function} callback @param {unknown} [self] @param {unknown[]} args */
  runInAsyncScope(callback, self, ...args) {
    return callWithin(this.#stores, callback, self, args);
  }

  /** @param {Function} callback @param {unknown} [self] By default, what each call is given. */
  bind(callback, self) {
    checkType(callback, 'function', 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, self === undefined ? this : self, ...args);
    }
    return Object.defineProperties(bound, {
      length: { value: callback.length },
      asyncResource: { value: this, enumerable: true, configurable: true, writable: true },
    });
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [self] */
  static bind(callback, type, self) {
    return new AsyncResource(type || 'bound-anonymous-fn').bind(callback, self);
  }

  asyncId() {
    return this.#id;
  }

  /** Only hooks would hear of it. */
  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  /** Its name among the stores. Disabling it takes a new one, which no waiting callback has. */
  #key = {};

  /** @param {unknown} store */
  enterWith(store) {
    context.current = new Map(context.current).set(this.#key, store);
  }

  getStore() {
    return context.current?.get(this.#key);
  }

  /** @param {unknown} store @param {Function} callback @param {unknown[]} args */
  run(store, callback, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return apply(callback, null, args);
    } finally {
      // What the callback entered for other storages stays.
      this.enterWith(outer);
    }
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    this.#key = {};
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    const stores = context.current;
    return (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callWithin(stores, callback, undefined, args);
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
defineUnsupported(AsyncResource.prototype, 'asyncResource', ['triggerAsyncId']);
defineUnsupported(module.exports, 'async_hooks', [
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
]);
