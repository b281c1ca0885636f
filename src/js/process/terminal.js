'use strict';
// tty.WriteStream: stdout or stderr when it is a terminal.

const { checkInteger } = require('../support/errors');
const stdio = require('./stdio');

/** Bits of colour, by the value of FORCE_COLOR. @type {Record<string, number>} */
const FORCED_DEPTHS = { '': 4, true: 4, 1: 4, 2: 8, 3: 24 };

const cursor = () => require('../readline/cursor');

class WriteStream extends stdio.WriteStream {
  isTTY = true;

  /** @param {1 | 2} fd */
  constructor(fd) {
    super(fd);
    const size = binding('process').terminal(fd);
    this.columns = size?.columns;
    this.rows = size?.rows;
  }

  getWindowSize() {
    return [this.columns, this.rows];
  }

  /** @param {Record<string, string | undefined>} [env] */
  getColorDepth(env = require('./environment').variables) {
    const { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, COLORTERM, TERM = '' } = env;
    if (FORCE_COLOR !== undefined) return FORCED_DEPTHS[FORCE_COLOR] ?? 1;
    if ((NO_COLOR ?? NODE_DISABLE_COLORS) !== undefined || TERM === 'dumb') return 1;
    if (COLORTERM === 'truecolor' || COLORTERM === '24bit') return 24;
    return TERM.includes('256') ? 8 : 4;
  }

  /** @param {any} [count] @param {Record<string, string>} [env] */
  hasColors(count = 16, env) {
    if (typeof count === 'object') [count, env] = [16, count];
    checkInteger(count, 'count', 2);
    return count <= 2 ** this.getColorDepth(env);
  }

  /** @param {number} x @param {any} [y] @param {Function} [callback] */
  cursorTo(x, y, callback) {
    return cursor().cursorTo(this, x, y, callback);
  }

  /** @param {number} dx @param {number} dy @param {Function} [callback] */
  moveCursor(dx, dy, callback) {
    return cursor().moveCursor(this, dx, dy, callback);
  }

  /** @param {number} direction @param {Function} [callback] */
  clearLine(direction, callback) {
    return cursor().clearLine(this, direction, callback);
  }

  /** @param {Function} [callback] */
  clearScreenDown(callback) {
    return cursor().clearScreenDown(this, callback);
  }
}

module.exports = { WriteStream };
