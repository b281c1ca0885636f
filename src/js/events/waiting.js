'use strict';
// events.once and events.on: events as a promise, and as an async iterator.

const errors = require('../support/errors');
const { AbortError, checkInteger, checkObject, checkSignal, invalidArgType } = errors;

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

/** Listeners on emitters and event targets, to be removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removers = [];

  /** @param {any} source @param {string | symbol} name @param {Function} listener */
  add(source, name, listener, isOnce = false) {
    if (typeof source?.on === 'function') {
      source[isOnce ? 'once' : 'on'](name, listener);
      this.#removers.push(() => source.removeListener(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener, { once: isOnce });
      this.#removers.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'an instance of EventEmitter', source);
    }
  }

  /**
   * An event target has no 'error' event with a meaning of its own.
   * @param {any} source
   * @param {string | symbol} name
   * @param {Function} listener
   */
  addForErrors(source, name, listener, isOnce = false) {
    if (name !== 'error' && typeof source.on === 'function') {
      this.add(source, 'error', listener, isOnce);
    }
  }

  /** @param {AbortSignal | undefined} signal @param {(error: Error) => void} fail */
  addForAbort(signal, fail) {
    if (!signal) return;
    const { addAbortListener } = require('./targets');
    const subscription = addAbortListener(signal, () => fail(new AbortError(signal.reason)));
    this.#removers.push(subscription[Symbol.dispose]);
  }

  removeAll() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/** @param {any} options @returns {AbortSignal | undefined} */
function liveSignalOf(options) {
  checkObject(options, 'options');
  const { signal } = options;
  checkSignal(signal, 'options.signal');
  if (signal?.aborted) throw new AbortError(signal.reason);
  return signal;
}

/**
 * Async and returning a promise, as in Node, so it settles two microtasks after the event.
 * @param {any} emitter
 * @param {string | symbol} name
 */
async function once(emitter, name, options = {}) {
  const signal = liveSignalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    /** @param {unknown[]} values */
    function succeed(...values) {
      subscriptions.removeAll();
      resolve(values);
    }
    /** @param {unknown} error */
    function fail(error) {
      subscriptions.removeAll();
      reject(error);
    }
    subscriptions.add(emitter, name, succeed, true);
    subscriptions.addForErrors(emitter, name, fail, true);
    subscriptions.addForAbort(signal, fail);
  });
}

/** A queue whose `shift` takes constant time however long it grows. @template T */
class Backlog {
  /** @type {Map<number, T>} */
  #items = new Map();
  #head = 0;

  get size() {
    return this.#items.size;
  }

  /** @param {T} item */
  push(item) {
    this.#items.set(this.#head + this.size, item);
  }

  shift() {
    const item = /** @type {T} */ (this.#items.get(this.#head));
    this.#items.delete(this.#head++);
    return item;
  }
}

/**
 * @param {any} emitter
 * @param {string | symbol} name
 * @param {any} options
 * @param {(args: any[]) => unknown} valueOf What the iterator gives for an event's arguments.
 */
function iterateEvents(emitter, name, options, valueOf) {
  const signal = liveSignalOf(options);
  const pauseAbove = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const resumeBelow = options.lowWaterMark ?? options.lowWatermark ?? 1;
  checkInteger(pauseAbove, 'options.highWaterMark', 1);
  checkInteger(resumeBelow, 'options.lowWaterMark', 1);

  /** @type {Backlog<unknown>} */
  const events = new Backlog();
  /** @type {Backlog<{ resolve: Function, reject: Function }>} */
  const readers = new Backlog();
  const subscriptions = new Subscriptions();
  /** @type {unknown} */
  let unreadError;
  let isPaused = false;
  let isClosed = false;

  /** @param {unknown[]} args */
  function receive(...args) {
    const value = valueOf(args);
    if (readers.size > 0) return readers.shift().resolve({ value, done: false });
    events.push(value);
    if (!isPaused && events.size > pauseAbove) {
      isPaused = true;
      emitter.pause();
    }
  }

  function close() {
    subscriptions.removeAll();
    isClosed = true;
    const end = { value: undefined, done: true };
    while (readers.size > 0) readers.shift().resolve(end);
    return Promise.resolve(end);
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.size > 0) readers.shift().reject(error);
    else unreadError = error;
    close();
  }

  function next() {
    if (events.size > 0) {
      const value = events.shift();
      if (isPaused && events.size < resumeBelow) {
        emitter.resume();
        isPaused = false;
      }
      return Promise.resolve({ value, done: false });
    }
    if (unreadError) {
      const error = unreadError;
      unreadError = undefined;
      return Promise.reject(error);
    }
    return isClosed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  subscriptions.add(emitter, name, receive);
  subscriptions.addForErrors(emitter, name, fail);
  for (const closing of options.close ?? []) subscriptions.add(emitter, closing, close);
  subscriptions.addForAbort(signal, fail);

  return {
    __proto__: AsyncIteratorPrototype,
    next,
    return: close,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) {
        throw invalidArgType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      }
      fail(error);
    },
  };
}

/** @param {any} emitter @param {string | symbol} name @param {any} options */
function on(emitter, name, options = {}) {
  return iterateEvents(emitter, name, options, (args) => args);
}

module.exports = { once, on, iterateEvents };
