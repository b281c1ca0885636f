'use strict';
// cluster.Worker, which stands for a worker both in the primary and in the worker itself.

const { noteListeners } = require('../loops/listeners');
const EventEmitter = require('../node/events');

class Worker extends EventEmitter {
  /** @type {boolean | undefined} */
  exitedAfterDisconnect = undefined;

  /** @param {{ id?: number, process?: any, state?: string }} [options] */
  constructor({ id = 0, process, state = 'none' } = {}) {
    super();
    this.state = state;
    this.id = id;
    this.process = process;
    for (const event of ['error', 'message']) {
      process?.on(event, (/** @type {unknown[]} */ ...values) => this.emit(event, ...values));
    }
    this.on('newListener', (/** @type {unknown} */ name, /** @type {Function} */ listener) =>
      noteListeners(process, name, listener),
    );
  }

  /** @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  }

  /** @this {any} @param {unknown} [signal] */
  kill(signal) {
    this.destroy(signal);
  }

  isDead() {
    return this.process.exitCode != null || this.process.signalCode != null;
  }

  isConnected() {
    return this.process.connected;
  }
}

module.exports = { Worker };
