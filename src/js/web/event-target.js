'use strict';
// EventTarget, Event and CustomEvent. As in Node, there is no tree for an event to travel through.

const { now } = require('../core/clock');
const { checkObject, checkSignal, codedError, invalidArgType } = require('../support/errors');
const { defineInterface, printAs, requireArguments } = require('./interface');

/** An option of addEventListener: the listener runs even after stopImmediatePropagation(). */
const UNSTOPPABLE = Symbol('unstoppable');
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/**
 * @typedef {object} Listener
 * @property {any} callback A function, or an object with `handleEvent`.
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} isUnstoppable
 */

/**
 * @typedef {object} ListenerState
 * @property {Map<string, Set<Listener>>} byType
 * @property {number} limit
 * @property {boolean} hasWarned
 */

/** @type {(event: unknown) => ReturnType<typeof newEventState> | undefined} */
let eventStateOf;
/**
 * Undefined for anything but an event target.
 * @type {(target: unknown) => ListenerState | undefined}
 */
let listenerStateOf;

/** @param {string} type @param {any} options */
function newEventState(type, options) {
  return {
    type,
    bubbles: Boolean(options?.bubbles),
    cancelable: Boolean(options?.cancelable),
    composed: Boolean(options?.composed),
    timeStamp: now(),
    /** @type {EventTarget | null} */
    target: null,
    isDispatching: false,
    isPrevented: false,
    isStopped: false,
    skipsOtherListeners: false,
    isTrusted: false,
  };
}

class Event {
  #state;

  static {
    eventStateOf = (event) => (#state in Object(event) ? Object(event).#state : undefined);
  }

  /** @param {unknown} type @param {any} [options] */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    if (options != null) checkObject(options, 'options');
    this.#state = newEventState(`${type}`, options);
  }

  stopImmediatePropagation() {
    this.#state.isStopped = this.#state.skipsOtherListeners = true;
  }
  stopPropagation() {
    this.#state.isStopped = true;
  }
  preventDefault() {
    this.#state.isPrevented = true;
  }
  composedPath() {
    return this.#state.isDispatching ? [this.#state.target] : [];
  }
  /** @param {unknown} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments.length, 'type');
    if (this.#state.isDispatching) return;
    Object.assign(this.#state, {
      type: `${type}`,
      bubbles: Boolean(bubbles),
      cancelable: Boolean(cancelable),
    });
  }
  get type() {
    return this.#state.type;
  }
  get target() {
    return this.#state.target;
  }
  get srcElement() {
    return this.#state.target;
  }
  get currentTarget() {
    return this.#state.isDispatching ? this.#state.target : null;
  }
  get eventPhase() {
    return this.#state.isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }
  get bubbles() {
    return this.#state.bubbles;
  }
  get cancelable() {
    return this.#state.cancelable;
  }
  get composed() {
    return this.#state.composed;
  }
  get timeStamp() {
    return this.#state.timeStamp;
  }
  get isTrusted() {
    return this.#state.isTrusted;
  }
  get defaultPrevented() {
    return this.#state.cancelable && this.#state.isPrevented;
  }
  get returnValue() {
    return !this.defaultPrevented;
  }
  get cancelBubble() {
    return this.#state.isStopped;
  }
  set cancelBubble(value) {
    if (value) this.stopPropagation();
  }
}

class CustomEvent extends Event {
  #detail;

  /** @param {unknown} type @param {any} [options] */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

/**
 * A listener's error cannot reach the code that dispatched: it is uncaught, one tick later.
 * @param {unknown} error
 */
function reportListenerError(error) {
  require('process').nextTick(function throwListenerError() {
    throw error;
  });
}

/** @param {any} callback @param {EventTarget} target @param {Event} event */
function callListener(callback, target, event) {
  try {
    const isFunction = typeof callback === 'function';
    const result = isFunction ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, reportListenerError);
  } catch (error) {
    reportListenerError(error);
  }
}

/** Whether there is a listener at all. @param {unknown} callback */
function checkCallback(callback) {
  if (callback == null) return false;
  if (Object(callback) === callback) return true;
  throw invalidArgType('listener', 'an instance of EventListener', callback);
}

/**
 * @param {Set<Listener> | undefined} listeners
 * @param {unknown} callback
 * @param {boolean} capture
 */
function findListener(listeners, callback, capture) {
  for (const listener of listeners ?? []) {
    if (listener.callback === callback && listener.capture === capture) return listener;
  }
  return undefined;
}

class EventTarget {
  /** @type {ListenerState} */
  #state = { byType: new Map(), limit: require('events').defaultMaxListeners, hasWarned: false };

  static {
    listenerStateOf = (target) => (#state in Object(target) ? Object(target).#state : undefined);
  }

  /** @param {unknown} type @param {unknown} callback @param {any} [options] */
  addEventListener(type, callback, options = undefined) {
    requireArguments(arguments.length, 'type', 'listener');
    const settings = typeof options === 'boolean' ? { capture: options } : (options ?? {});
    if (typeof settings !== 'function') checkObject(settings, 'options');
    checkSignal(settings.signal, 'options.signal');
    if (!checkCallback(callback) || settings.signal?.aborted) return;

    const name = `${type}`;
    const capture = Boolean(settings.capture);
    const listeners = this.#state.byType.get(name) ?? new Set();
    if (findListener(listeners, callback, capture)) return;
    const isUnstoppable = Boolean(settings[UNSTOPPABLE]);
    listeners.add({ callback, capture, once: Boolean(settings.once), isUnstoppable });
    this.#state.byType.set(name, listeners);
    this.#checkForLeak(name, listeners.size);

    const remove = () => this.removeEventListener(name, callback, { capture });
    settings.signal?.addEventListener('abort', remove, { once: true, [UNSTOPPABLE]: true });
  }

  /** @param {unknown} type @param {unknown} callback @param {any} [options] */
  removeEventListener(type, callback, options = undefined) {
    requireArguments(arguments.length, 'type', 'listener');
    if (!checkCallback(callback)) return;
    const listeners = this.#state.byType.get(`${type}`);
    const listener = findListener(listeners, callback, options?.capture === true);
    if (listener) listeners?.delete(listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    requireArguments(arguments.length, 'event');
    const state = eventStateOf(event);
    if (!state) throw invalidArgType('event', 'an instance of Event', event);
    if (state.isDispatching) {
      const message = `The event "${event.type}" is already being dispatched`;
      throw codedError(Error, 'ERR_EVENT_RECURSION', message);
    }
    state.target = this;
    state.isDispatching = true;
    const listeners = this.#state.byType.get(state.type) ?? new Set();
    // Node finds the next listener before it calls one. So one that is added meanwhile is called,
    // unless the last listener added it.
    const queue = listeners.values();
    for (let listener = queue.next().value, next; listener; listener = next) {
      next = queue.next().value;
      const isSkipped = state.skipsOtherListeners && !listener.isUnstoppable;
      if (isSkipped || !listeners.has(listener)) continue;
      if (listener.once) this.removeEventListener(state.type, listener.callback, listener);
      callListener(listener.callback, this, event);
      // In Node 20, only the first listener sees `currentTarget` and `eventPhase`.
      state.isDispatching = false;
    }
    state.isDispatching = false;
    return !event.defaultPrevented;
  }

  /** @param {string} type @param {number} count */
  #checkForLeak(type, count) {
    const { limit, hasWarned } = this.#state;
    if (limit === 0 || count <= limit || hasWarned) return;
    this.#state.hasWarned = true;
    require('../events/problems').warnOfLeak('EventTarget', this, type, count, limit);
  }
}

/** Marks an event as one that the runtime made. @template {Event} T @param {T} event */
function trust(event) {
  Object.assign(eventStateOf(event) ?? {}, { isTrusted: true });
  return event;
}

/**
 * Gives a class of event targets a property such as `onabort`. The handler keeps the place among
 * the listeners that it got when it was first set.
 * @param {Function} Class
 * @param {string} type
 */
function defineEventHandler(Class, type) {
  /** @type {WeakMap<EventTarget, unknown>} */
  const handlers = new WeakMap();
  /** @this {EventTarget} @param {Event} event */
  function eventHandler(event) {
    const handler = handlers.get(this);
    return typeof handler === 'function' ? handler.call(this, event) : undefined;
  }
  Object.defineProperty(Class.prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      handlers.set(this, handler);
      this.addEventListener(type, eventHandler);
    },
  });
}

/** @param {object} instance */
const className = (instance) => instance.constructor.name;

defineInterface(Event, PHASES);
defineInterface(CustomEvent);
defineInterface(EventTarget);
printAs(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp'], className);
printAs(EventTarget, [], className);

module.exports = {
  Event,
  CustomEvent,
  EventTarget,
  UNSTOPPABLE,
  listenerStateOf,
  trust,
  defineEventHandler,
};
