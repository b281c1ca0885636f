'use strict';
// The control sequences that move a terminal's cursor and clear its lines.

const { checkCallback, nextTick } = require('../core/callbacks');
const { codedError, invalidArgValue } = require('../support/errors');

const CSI = '\x1b[';

/** @param {number} distance @param {string} back @param {string} forth */
function along(distance, back, forth) {
  if (distance < 0) return `${CSI}${-distance}${back}`;
  return distance > 0 ? `${CSI}${distance}${forth}` : '';
}

const sequences = {
  /** @param {number} x @param {number} [y] */
  cursorTo: (x, y) => (typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`),
  /** @param {number} dx @param {number} dy */
  moveCursor: (dx, dy) => along(dx, 'D', 'C') + along(dy, 'A', 'B'),
  /** @param {number} direction */
  clearLine: (direction) => `${CSI}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => `${CSI}0J`,
};

/** @param {any} stream @param {string} text @param {Function} [callback] @returns {boolean} */
function send(stream, text, callback) {
  if (callback !== undefined) checkCallback(callback);
  if (stream && text) return callback ? stream.write(text, callback) : stream.write(text);
  if (callback) nextTick(callback, null);
  return true;
}

/** @param {any} stream @param {number} x @param {any} [y] @param {Function} [callback] */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw invalidArgValue('x', x);
  if (Number.isNaN(y)) throw invalidArgValue('y', y);
  if (stream && typeof x !== 'number' && typeof y === 'number') {
    const message = 'Cannot set cursor row without setting its column';
    throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

/** @param {any} stream @param {number} dx @param {number} dy @param {Function} [callback] */
const moveCursor = (stream, dx, dy, callback) =>
  send(stream, sequences.moveCursor(dx, dy), callback);

/** @param {any} stream @param {number} direction @param {Function} [callback] */
const clearLine = (stream, direction, callback) =>
  send(stream, sequences.clearLine(direction), callback);

/** @param {any} stream @param {Function} [callback] */
const clearScreenDown = (stream, callback) => send(stream, sequences.clearScreenDown(), callback);

module.exports = { sequences, cursorTo, moveCursor, clearLine, clearScreenDown };
