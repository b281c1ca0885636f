'use strict';
// MessageChannel, within one loop. Messages arrive in poll, and `close` in the close phase.

const { Kind, Record, label, write } = require('../core/journal');
const { drain, newTask, newWaitingTask, runTask } = require('../core/tasks');
const { labelOf } = require('../language/functions');
const { codedError } = require('../support/errors');
const { Event, EventTarget, defineEventHandler, listenerStateOf } = require('./event-target');
const { defineInterface } = require('./interface');
const { structuredClone } = require('./structured-clone');

const native = binding('ports');

/** Stands in a port's inbox for the news that the other end has closed. */
const OTHER_END_CLOSED = Symbol('closed');
const FROM_CHANNEL = Symbol('from a channel');

/** What each task that C holds will do. @type {Map<number, () => void>} */
const deliveries = new Map();

class MessageEvent extends Event {
  #data;

  /** @param {string} type @param {{ data?: unknown }} [options] */
  constructor(type, options = undefined) {
    super(type, options);
    this.#data = options?.data;
  }

  get data() {
    return this.#data;
  }
}

/** @type {(first: MessagePort, second: MessagePort) => void} */
let connect;

class MessagePort extends EventTarget {
  /** @type {MessagePort | null} */
  #other = null;
  /** Messages that no task has been made for, since nobody listens yet. @type {unknown[]} */
  #inbox = [];
  #isClosed = false;
  #keepsAlive = false;
  /** The task that stands for its listener while no message is there, or 0. */
  #listening = 0;
  /** The listener given to on(), by the one that calls it. @type {WeakMap<Function, Function>} */
  #originals = new WeakMap();

  static {
    connect = (first, second) => {
      first.#other = second;
      second.#other = first;
    };
  }

  /** @param {symbol} key */
  constructor(key) {
    if (key !== FROM_CHANNEL) {
      throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    }
    super();
  }

  /** @param {string} type @returns {Function[]} */
  #listenersOf(type) {
    return [...(listenerStateOf(this)?.byType.get(type) ?? [])].map(({ callback }) => callback);
  }

  /** @param {string} type */
  #labelFor(type) {
    const [first] = this.#listenersOf(type);
    return typeof first === 'function' ? labelOf(this.#originals.get(first) ?? first) : 0;
  }

  #newMessageTask() {
    const task = newWaitingTask(Kind.message, this.#labelFor('message'), label('a message'), 0);
    write(Record.ref, task, this.#keepsAlive ? 1 : 0);
    return task;
  }

  /** Brings the waiting task into line with the listeners, and hands them what has arrived. */
  #update() {
    const listens = !this.#isClosed && this.#listenersOf('message').length > 0;
    if (listens) for (const message of this.#inbox.splice(0)) this.#schedule(message);
    if (listens === (this.#listening !== 0)) return;
    if (!listens) write(Record.cancel, this.#listening);
    this.#listening = 0;
    this.#setKeepsAlive(listens);
    if (listens) this.#listening = this.#newMessageTask();
  }

  /** @param {unknown} message */
  #schedule(message) {
    const task =
      message === OTHER_END_CLOSED
        ? newWaitingTask(Kind.message, label('closePort'), label('the other port to close'), 0)
        : this.#newMessageTask();
    deliveries.set(task, () => this.#receive(message));
    native.signal(task);
  }

  /** @param {unknown} message */
  #receive(message) {
    if (this.#isClosed) return;
    if (message === OTHER_END_CLOSED) this.close();
    else if (this.#listening === 0) this.#inbox.push(message);
    else this.dispatchEvent(new MessageEvent('message', { data: message }));
  }

  /** @param {unknown} message */
  #send(message) {
    const other = this.#other;
    if (!other || other.#isClosed) return;
    const isNextInLine = message === OTHER_END_CLOSED && other.#inbox.length === 0;
    if (other.#listening !== 0 || isNextInLine) other.#schedule(message);
    else other.#inbox.push(message);
  }

  /** @param {boolean} keepsAlive */
  #setKeepsAlive(keepsAlive) {
    if (keepsAlive === this.#keepsAlive || (keepsAlive && this.#isClosed)) return;
    this.#keepsAlive = keepsAlive;
    native.hold(keepsAlive ? 1 : -1);
    if (this.#listening !== 0) write(Record.ref, this.#listening, keepsAlive ? 1 : 0);
  }

  /** @param {unknown} message @param {any} [transfer] A list, or options that hold one. */
  postMessage(message, transfer) {
    this.#send(structuredClone(message, Array.isArray(transfer) ? { transfer } : transfer));
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#update();
    this.#setKeepsAlive(false);
    const task = newTask();
    deliveries.set(task, () => this.dispatchEvent(new Event('close')));
    native.close(task, this.#labelFor('close'));
    this.#send(OTHER_END_CLOSED);
  }

  start() {}
  ref() {
    this.#setKeepsAlive(true);
  }
  unref() {
    this.#setKeepsAlive(false);
  }
  hasRef() {
    return this.#keepsAlive;
  }

  /** @param {unknown} type @param {unknown} callback @param {unknown} [options] */
  addEventListener(type, callback, options) {
    super.addEventListener(type, callback, options);
    this.#update();
  }

  /** @param {unknown} type @param {unknown} callback @param {unknown} [options] */
  removeEventListener(type, callback, options) {
    super.removeEventListener(type, callback, options);
    this.#update();
  }

  /** Such a listener gets the message itself, not an event. @param {string} type @param {Function} listener @param {boolean} once */
  #addEmitterListener(type, listener, once) {
    const call = (/** @type {any} */ event) =>
      listener.call(this, type === 'message' ? event.data : event);
    this.#originals.set(call, listener);
    this.addEventListener(type, call, { once });
    return this;
  }

  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return this.#addEmitterListener(type, listener, false);
  }
  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return this.#addEmitterListener(type, listener, true);
  }
  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    const call = this.#listenersOf(type).find((added) => this.#originals.get(added) === listener);
    this.removeEventListener(type, call);
    return this;
  }
}

class MessageChannel {
  port1 = new MessagePort(FROM_CHANNEL);
  port2 = new MessagePort(FROM_CHANNEL);

  constructor() {
    connect(this.port1, this.port2);
  }
}

Object.assign(MessagePort.prototype, {
  addListener: MessagePort.prototype.on,
  removeListener: MessagePort.prototype.off,
});
defineEventHandler(MessagePort, 'message');
defineEventHandler(MessagePort, 'messageerror');
defineInterface(MessageEvent);

binding('entries').set('port', (/** @type {number} */ task) => {
  const deliver = /** @type {() => void} */ (deliveries.get(task));
  deliveries.delete(task);
  runTask(task, deliver);
  drain();
});

module.exports = { MessageChannel, MessagePort, MessageEvent };
