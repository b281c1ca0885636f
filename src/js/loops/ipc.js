'use strict';
// The channel between a process and one that it forked. Both ends work alike.

const { nextTick } = require('../core/callbacks');
const { preview } = require('../language/preview');
const { checkObject, codedError, invalidArgType, unsupported } = require('../support/errors');
const { Topic } = require('./endpoint');
const { followListeners } = require('./listeners');
const { pack, packJson, unpack, unpackJson } = require('./parcels');

/** @typedef {import('./parcels').Parcel} Parcel */

/** @type {Record<string, { write: (value: unknown) => Parcel, read: (parcel: Parcel) => unknown }>} */
const SERIALIZATIONS = {
  json: { write: packJson, read: unpackJson },
  advanced: { write: pack, read: (parcel) => unpack(parcel).value },
};

/** The channel of `process` or of a ChildProcess. @type {WeakMap<object, IpcChannel>} */
const channels = new WeakMap();

/** @param {unknown} message */
function checkMessage(message) {
  if (message === undefined) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "message" argument must be specified');
  }
  if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) {
    throw invalidArgType('message', 'one of type string, object, number, or boolean', message);
  }
}

class IpcChannel {
  /** Is given the messages that are Node's own. @type {(message: any) => void} */
  onInternal = () => {};
  /** Is called once the other side has closed the channel. */
  onEnd = () => {};
  /** The program's function that a message will reach, if it is not one of the owner's own listeners. @type {unknown} */
  finalListener;

  #owner;
  #endpoint;
  #serialization;
  #otherSide;
  /** Messages that came while nobody listened. @type {unknown[]} */
  #pending = [];
  /** What ref() or unref() last asked for. @type {boolean | undefined} */
  #wantedRef;
  /** @type {Record<string, unknown>} */
  #listeners = {};

  /**
   * Gives `owner` its send, disconnect, connected and channel.
   * @param {any} owner
   * @param {import('./endpoint').Endpoint} endpoint
   * @param {string} serialization
   * @param {string} otherSide Its name.
   */
  constructor(owner, endpoint, serialization, otherSide) {
    this.#owner = owner;
    this.#endpoint = endpoint;
    this.#serialization = SERIALIZATIONS[serialization];
    this.#otherSide = otherSide;
    channels.set(owner, this);
    Object.assign(owner, {
      connected: true,
      channel: { ref: () => this.setRef(true), unref: () => this.setRef(false) },
      send: (/** @type {unknown} */ message, /** @type {any[]} */ ...rest) =>
        this.#send(message, rest),
      disconnect: () => this.#disconnect(),
    });
    followListeners(owner, ['message', 'disconnect'], (listeners) => {
      this.#listeners = listeners;
      if (listeners.message && this.#pending.length > 0) nextTick(() => this.#emitPending());
      this.listen();
    });
  }

  /** Without this, the channel keeps its process alive only while it is listened to. @param {boolean} isWanted */
  setRef(isWanted) {
    this.#wantedRef = isWanted;
    this.#endpoint.keepsAlive = isWanted;
  }

  listen() {
    const { message, disconnect } = this.#listeners;
    const endpoint = this.#endpoint;
    const from = this.#otherSide;
    const callback = this.finalListener ?? message;
    endpoint.listen(Topic.program, { waitsFor: `a message from ${from}`, callback }, (parcel) => {
      this.#pending.push(this.#serialization.read(parcel));
      this.#emitPending();
    });
    endpoint.listen(Topic.internal, { waitsFor: `a cluster message from ${from}` }, (parcel) =>
      this.onInternal(unpackJson(parcel)),
    );
    endpoint.listen(Topic.end, { waitsFor: `${from} to disconnect`, callback: disconnect }, () => {
      if (this.#owner.connected) this.#disconnect();
      this.onEnd();
    });
    endpoint.keepsAlive = this.#wantedRef ?? Boolean(message ?? disconnect);
  }

  #emitPending() {
    if (this.#owner.listenerCount('message') === 0) return;
    for (const message of this.#pending.splice(0)) this.#owner.emit('message', message, undefined);
  }

  /** @param {unknown} message @param {any[]} rest A handle, options and a callback, each optional. */
  #send(message, rest) {
    const callback = rest.find((argument) => typeof argument === 'function');
    const [handle, options] = callback ? rest.slice(0, rest.indexOf(callback)) : rest;
    if (options !== undefined) checkObject(options, 'options');
    if (!this.#owner.connected) {
      const error = codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');
      nextTick(callback ?? (() => this.#owner.emit('error', error)), error);
      return false;
    }
    checkMessage(message);
    if (handle) throw unsupported('sending a socket or server to another process');
    this.#endpoint.send(Topic.program, this.#serialization.write(message), preview(message));
    if (callback) nextTick(callback, null);
    return true;
  }

  /** Returns whether the channel was open. @param {object} message @param {string} summary */
  sendInternal(message, summary) {
    if (this.#owner.connected) this.#endpoint.send(Topic.internal, packJson(message), summary);
    return this.#owner.connected;
  }

  #disconnect() {
    const owner = this.#owner;
    if (!owner.connected) {
      const message = 'IPC channel is already disconnected';
      owner.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', message));
      return;
    }
    owner.connected = false;
    owner.channel = null;
    const closeChannel = () => {
      this.#endpoint.close();
      owner.emit('disconnect');
    };
    nextTick(closeChannel);
  }
}

/** @param {object} owner */
const channelOf = (owner) => /** @type {IpcChannel} */ (channels.get(owner));

module.exports = { IpcChannel, channelOf, SERIALIZATIONS };
