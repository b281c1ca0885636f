'use strict';
// A server's open connections, and the check for clients that are too slow with a request.
//
// Node checks on an interval. Here the checks fall at the same times, but a timer exists only while
// there is something to check, so that an idle server leaves the loop with none.

const { now } = require('../core/clock');
const { setTimeout } = require('../core/timers');
const { codedError } = require('../support/errors');
const { ServerConnection } = require('./server-connection');

class ConnectionWatch {
  /** @type {Set<ServerConnection>} */
  connections = new Set();
  #server;
  /** When the server began to listen, if it still does. @type {number | null} */
  #origin = null;
  /** @type {any} */
  #timer = null;

  /** @param {any} server */
  constructor(server) {
    this.#server = server;
  }

  open() {
    this.#origin = now();
  }

  close() {
    this.#origin = null;
    this.#stop();
  }

  /** @param {any} socket */
  add(socket) {
    const connection = new ServerConnection(this.#server, socket, () => {
      this.connections.delete(connection);
      if (this.connections.size === 0) this.#stop();
    });
    this.connections.add(connection);
    this.start();
  }

  /** Makes sure that the next check takes place. */
  start() {
    if (this.#timer !== null || this.#origin === null) return;
    const interval = Math.max(this.#server.connectionsCheckingInterval, 1);
    const checkRequestTimeouts = () => this.#check();
    const delay = interval - (Math.floor(now() - this.#origin) % interval);
    this.#timer = setTimeout(checkRequestTimeouts, delay).unref();
  }

  #stop() {
    this.#timer?.close();
    this.#timer = null;
  }

  #check() {
    const time = now();
    this.#timer = null;
    for (const connection of this.connections) {
      if (connection.isOverdue(time)) {
        connection.fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
      } else if (connection.isReading) {
        this.start();
      }
    }
  }
}

module.exports = { ConnectionWatch };
