'use strict';
// How a cluster worker's servers get their handles. It is apart so that setting it loads nothing.

/**
 * What net.Server needs of a handle. net/server-handle.js is the usual one.
 * @typedef {object} Listening
 * @property {(parked: number) => void} onConnection Set by the server.
 * @property {() => Function | undefined} listener Set by the server: the program's function.
 * @property {() => void} watch Starts to accept.
 * @property {() => any} address
 * @property {() => void} close
 * @property {() => void} ref
 * @property {() => void} unref
 * @property {() => void} [rename] The server has a new listener.
 */

/**
 * @typedef {(
 *   server: any,
 *   request: import('./server-handle').Request,
 *   done: (error: Error | null, handle?: Listening) => void,
 * ) => void} AskPrimary
 */

/** Unless it is null, every listen() that is not `exclusive` goes through it. */
module.exports = { askPrimary: /** @type {AskPrimary | null} */ (null) };
