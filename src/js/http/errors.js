'use strict';
// Errors that both ends of a connection make.

const { codedError } = require('../support/errors');

/** @param {string} message Such as 'socket hang up'. */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** @param {string} verb What could not be done to the headers. */
function headersSent(verb) {
  const message = `Cannot ${verb} headers after they are sent to the client`;
  return codedError(Error, 'ERR_HTTP_HEADERS_SENT', message);
}

/** @param {string} place @param {string} [field] */
function invalidCharacter(place, field) {
  const detail = field === undefined ? '' : ` ["${field}"]`;
  return codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}${detail}`);
}

module.exports = { connectionReset, headersSent, invalidCharacter };
