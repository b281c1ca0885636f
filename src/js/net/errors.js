'use strict';
// The errors of sockets and servers. A status is one of libuv's negative codes.

const { codedError, describeReceived } = require('../support/errors');

/** The statuses that JavaScript tells apart, or makes up. */
const Status = { END: -4095, AGAIN: -11, REFUSED: -13, IS_CONNECTED: -106, ALREADY: -114 };

/** @typedef {{ address: string, port: number }} Place A port of -1 makes `address` a path. */

/** @type {Map<number, [string, string]> | undefined} */
let meanings;

/** Its code and its text. @param {number} status */
function meaningOf(status) {
  meanings ??= require('../node/util').getSystemErrorMap();
  return meanings?.get(status) ?? ['UNKNOWN', 'unknown error'];
}

/** @param {Place} place */
const spell = ({ address, port }) => (port > 0 ? `${address}:${port}` : address);

/** @param {number} errno @param {string} syscall */
function streamError(errno, syscall) {
  const [code] = meaningOf(errno);
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });
}

/** @param {number} errno @param {Place} place @param {string} [reason] */
function connectError(errno, place, reason, syscall = 'connect') {
  const [code] = meaningOf(errno);
  const error = new Error(`${syscall} ${code} ${spell(place)}${reason ? `: ${reason}` : ''}`);
  Object.assign(error, { errno, code, syscall, address: place.address });
  return place.port > 0 ? Object.assign(error, { port: place.port }) : error;
}

/** @param {number} errno @param {Place} place @param {string} [reason] */
function listenError(errno, place, reason) {
  const [code, text] = meaningOf(errno);
  const error = new Error(`listen ${code}: ${text} ${spell(place)}${reason ? `: ${reason}` : ''}`);
  Object.assign(error, { code, errno, syscall: 'listen', address: place.address });
  return place.port === 0 ? error : Object.assign(error, { port: place.port });
}

const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

/** Returns it as a number. @param {any} port @param {string} name */
function checkPort(port, name) {
  const isGiven = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isGiven && Number.isInteger(+port) && +port >= 0 && +port <= 0xffff) return +port;
  const message = `${name} should be >= 0 and < 65536. Received ${describeReceived(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

module.exports = { Status, streamError, connectError, listenError, socketClosed, checkPort };
