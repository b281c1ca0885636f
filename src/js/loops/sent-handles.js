'use strict';
// A socket or server that goes with a message to another process.

const { ServerHandle } = require('../net/server-handle');
const { SocketHandle } = require('../net/socket-handle');
const { Server, Socket } = require('../node/net');
const { codedError, unsupported } = require('../support/errors');

/** @typedef {{ socket?: number, server?: number }} Ticket What the other process claims it with. */

/** A socket is given up, and a server is shared. @param {any} handle @param {any} options @returns {Ticket} */
function ticketFor(handle, options) {
  if (handle instanceof Server) return { server: handle._handle?.id };
  if (!(handle instanceof Socket)) {
    throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
  }
  if (options?.keepOpen) throw unsupported('sending a socket with keepOpen');
  return { socket: handle._handle ? handle._detach() : undefined };
}

/** Returns undefined if it has closed meanwhile. @param {Ticket} ticket */
function claim({ socket, server }) {
  const connection = socket && SocketHandle.adopt(socket);
  if (connection) return new Socket({ handle: connection });
  const listening = server && ServerHandle.share(server);
  return listening ? new Server().listen(listening) : undefined;
}

module.exports = { ticketFor, claim };
