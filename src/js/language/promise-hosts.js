'use strict';
// The built-ins that would return one of the engine's own promises, made to return ours. V8 settles
// these from a task of its platform; here an immediate does.

const { setImmediate } = require('../core/immediates');
const { label } = require('../core/journal');
const { setTimeout, clearTimeout } = require('../core/timers');
const { createPromise, rejectPromise, resolvePromise } = require('./promise');

const { Module, Instance } = /** @type {any} */ (globalThis).WebAssembly;

/** @param {string} api @param {() => unknown} work */
function settleLater(api, work) {
  const promise = createPromise(label(api));
  try {
    // The work is done at once, since the caller is free to change its arguments afterwards.
    setImmediate(resolvePromise, promise, work());
  } catch (error) {
    setImmediate(rejectPromise, promise, error);
  }
  return promise;
}

/** @param {unknown} bytes */
const compile = (bytes) => settleLater('WebAssembly.compile', () => new Module(bytes));

/** @param {unknown} source @param {unknown} imports */
const instantiate = (source, imports) =>
  settleLater('WebAssembly.instantiate', () => {
    if (source instanceof Module) return new Instance(source, imports);
    const module = new Module(source);
    return { module, instance: new Instance(module, imports) };
  });

/** @typedef {{ buffer: object, offset: number, promise: object, timer: any }} Waiter */

/** In the order in which they began to wait. @type {Set<Waiter>} */
const waiters = new Set();

/** @param {Int32Array} array @param {number} index */
const offsetOf = (array, index) =>
  array.byteOffset + Math.trunc(index || 0) * array.BYTES_PER_ELEMENT;

/**
 * @param {Int32Array} array
 * @param {number} index
 * @param {unknown} value
 * @param {unknown} timeout
 */
function waitAsync(array, index, value, timeout) {
  // With no time to wait, this only checks the arguments and compares.
  const outcome = Atomics.wait(array, index, /** @type {number} */ (value), 0);
  const limit = Number(timeout);
  if (outcome === 'not-equal' || limit <= 0) return { async: false, value: outcome };
  const promise = createPromise(label('Atomics.waitAsync'));
  /** @type {Waiter} */
  const waiter = {
    buffer: array.buffer,
    offset: offsetOf(array, index),
    promise,
    timer: undefined,
  };
  const expire = () => waiters.delete(waiter) && resolvePromise(promise, 'timed-out');
  if (limit < 2 ** 31) waiter.timer = setTimeout(expire, limit).unref();
  waiters.add(waiter);
  return { async: true, value: promise };
}

/** Returns how many it woke. @param {Int32Array} array @param {number} index @param {number} most */
function wakeWaiters(array, index, most) {
  let count = 0;
  for (const waiter of waiters) {
    if (count >= most) break;
    if (waiter.buffer !== array.buffer || waiter.offset !== offsetOf(array, index)) continue;
    waiters.delete(waiter);
    clearTimeout(waiter.timer);
    resolvePromise(waiter.promise, 'ok');
    count++;
  }
  return count;
}

module.exports = { compile, instantiate, waitAsync, wakeWaiters };
