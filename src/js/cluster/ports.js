'use strict';
// The ports that the primary listens on for its workers.

const { channelOf } = require('../loops/ipc');
const { discardConnection } = require('../net/handle');
const { ServerHandle } = require('../net/server-handle');

/** @typedef {import('./worker').Worker} Worker */

/** A port on which each worker accepts for itself, and the system decides which of them gets a connection. */
class SharedPort {
  /** @type {Set<Worker>} */
  workers = new Set();

  /** Throws if it cannot listen. @param {import('../net/server-handle').Request} request */
  constructor(request) {
    this.handle = ServerHandle.open(request);
  }

  /** What a worker needs in order to use it. @returns {object} */
  describe() {
    return { server: this.handle.id };
  }

  /** @param {Worker} worker */
  add(worker) {
    this.workers.add(worker);
  }

  /** The port closes with its last worker. @param {Worker} worker */
  remove(worker) {
    if (this.workers.delete(worker) && this.workers.size === 0) this.close();
  }

  close() {
    this.handle.close();
  }
}

/**
 * A port on which the primary accepts, and hands each connection to the worker that has been free
 * the longest. A worker is free once it has answered the last hand-off, however busy it is then.
 */
class RoundRobinPort extends SharedPort {
  /** In the order in which they became free. @type {Set<Worker>} */
  #free = new Set();
  /** Connections for which no worker is free yet. @type {number[]} */
  #waiting = [];
  #key;

  /** @param {import('../net/server-handle').Request} request @param {string} key */
  constructor(request, key) {
    super(request);
    this.#key = key;
    this.handle.onConnection = (connection) => connection >= 0 && this.#distribute(connection);
    this.handle.watch();
  }

  describe() {
    return { address: this.handle.address() };
  }

  /** @param {Worker} worker */
  add(worker) {
    super.add(worker);
    this.#setFree(worker);
  }

  /** @param {Worker} worker */
  remove(worker) {
    this.#free.delete(worker);
    super.remove(worker);
  }

  close() {
    super.close();
    for (const connection of this.#waiting.splice(0)) discardConnection(connection);
  }

  /** @param {number} connection */
  #distribute(connection) {
    const [worker] = this.#free;
    if (worker) this.#handOff(connection, worker);
    else if (this.workers.size > 0) this.#waiting.push(connection);
    else discardConnection(connection);
  }

  /** @param {Worker} worker */
  #setFree(worker) {
    if (!this.workers.has(worker)) return;
    const connection = this.#waiting.shift();
    if (connection === undefined) this.#free.add(worker);
    else this.#handOff(connection, worker);
  }

  /** @param {number} connection @param {Worker} worker */
  #handOff(connection, worker) {
    const message = { act: 'connection', key: this.#key, connection };
    this.#free.delete(worker);
    channelOf(worker.process).ask(message, 'a new connection', (answer) => {
      // Without an answer the worker has gone, and the connection goes with it.
      if (!answer) return discardConnection(connection);
      if (!answer.isAccepted) this.#distribute(connection);
      this.#setFree(worker);
    });
  }
}

module.exports = { SharedPort, RoundRobinPort };
