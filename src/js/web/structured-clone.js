'use strict';
// structuredClone.

const { Cost, spend } = require('../core/journal');
const { quoteValue } = require('../language/error-values');
const types = require('../node/util/types');
const { checkObject, codedError } = require('../support/errors');
const { DOMException } = require('./dom-exception');

const { transfer: detach } = ArrayBuffer.prototype;

const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @type {((value: unknown) => boolean)[]} */
const UNCLONEABLE = [
  types.isProxy,
  types.isPromise,
  types.isWeakMap,
  types.isWeakSet,
  types.isSymbolObject,
  types.isGeneratorObject,
  types.isMapIterator,
  types.isSetIterator,
  types.isModuleNamespaceObject,
  (value) => value instanceof WeakRef,
];

/** @param {string} message */
const cloneError = (message) => new DOMException(message, 'DataCloneError');

/** @param {object} target @param {string} key @param {unknown} value @param {boolean} enumerable */
function define(target, key, value, enumerable) {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

class Cloner {
  /**
   * Each object's copy, so that shared and circular references keep their shape.
   * @type {Map<unknown, any>}
   */
  #copies = new Map();
  valueCount = 0;

  /** @param {any} value @returns {any} */
  clone(value) {
    this.valueCount++;
    if (typeof value !== 'symbol' && Object(value) !== value) return value;
    if (this.#copies.has(value)) return this.#copies.get(value);
    if (typeof value !== 'object' || UNCLONEABLE.some((test) => test(value))) {
      throw cloneError(`${quoteValue(value)} could not be cloned.`);
    }
    const leaf = this.#cloneLeaf(value);
    if (leaf) return this.#remember(value, leaf);
    if (types.isMap(value)) return this.#cloneMap(value);
    if (types.isSet(value)) return this.#cloneSet(value);
    if (types.isNativeError(value) && !(value instanceof DOMException))
      return this.#cloneError(value);
    return this.#cloneProperties(value);
  }

  /** @template Copy @param {unknown} value @param {Copy} copy */
  #remember(value, copy) {
    this.#copies.set(value, copy);
    return copy;
  }

  /** Copies an object whose properties are left behind, or returns undefined. @param {any} value */
  #cloneLeaf(value) {
    if (types.isDate(value)) return new Date(value.getTime());
    if (types.isRegExp(value)) return new RegExp(value.source, value.flags);
    if (types.isBoxedPrimitive(value)) return Object(value.valueOf());
    if (types.isSharedArrayBuffer(value)) return value;
    if (types.isArrayBuffer(value)) {
      if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
      return value.slice(0);
    }
    if (!types.isArrayBufferView(value)) return undefined;
    const View = Reflect.get(globalThis, value[Symbol.toStringTag]);
    return new View(this.clone(value.buffer), value.byteOffset, value.length ?? value.byteLength);
  }

  /** @param {Map<unknown, unknown>} map */
  #cloneMap(map) {
    const copy = this.#remember(map, new Map());
    for (const [key, value] of [...map]) copy.set(this.clone(key), this.clone(value));
    return copy;
  }

  /** @param {Set<unknown>} set */
  #cloneSet(set) {
    const copy = this.#remember(set, new Set());
    for (const value of [...set]) copy.add(this.clone(value));
    return copy;
  }

  /** @param {Error} error */
  #cloneError(error) {
    const Class = ERROR_CLASSES.find(({ name }) => name === error.name) ?? Error;
    const copy = new Class(Object.hasOwn(error, 'message') ? error.message : undefined);
    this.#remember(error, copy);
    define(copy, 'stack', error.stack, false);
    if (Object.hasOwn(error, 'cause')) define(copy, 'cause', this.clone(error.cause), false);
    return copy;
  }

  /** @param {any} object */
  #cloneProperties(object) {
    const copy = this.#remember(object, Array.isArray(object) ? new Array(object.length) : {});
    for (const key of Object.keys(object)) define(copy, key, this.clone(object[key]), true);
    return copy;
  }
}

/** @param {any} options @returns {ArrayBuffer[]} */
function transferListOf(options) {
  if (options != null) checkObject(options, 'options');
  const list = [...(options?.transfer ?? [])];
  if (!list.every(types.isArrayBuffer)) {
    throw codedError(
      TypeError,
      'ERR_INVALID_TRANSFER_OBJECT',
      'Found invalid object in transferList',
    );
  }
  if (new Set(list).size < list.length)
    throw cloneError('Transfer list contains duplicate ArrayBuffer');
  return list;
}

/** @param {unknown} value @param {{ transfer?: Iterable<unknown> }} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The value argument must be specified');
  }
  const transferred = transferListOf(options);
  const cloner = new Cloner();
  const copy = cloner.clone(value);
  spend(cloner.valueCount * Cost.clonedValue);
  // Only once nothing can fail are the originals emptied.
  for (const buffer of transferred) detach.call(buffer, 0);
  return copy;
}

module.exports = { structuredClone };
