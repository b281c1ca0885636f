'use strict';
// The state of a promise, kept where no program can see it.

const { Stamp, isObject } = require('./intrinsics');

/**
 * @typedef {object} Cell
 * @property {Promise<any>} promise
 * @property {'pending' | 'fulfilled' | 'rejected'} state
 * @property {any} value
 * @property {number} id Its number in the trace, or 0 while the trace has no need of it.
 * @property {number} by The label of what made it.
 * @property {boolean} isHandled
 * @property {number} rejection Its number among rejections that had no handler, or 0.
 * @property {import('./promise-jobs').Reaction | null} first The reactions that wait, as a list.
 * @property {import('./promise-jobs').Reaction | null} last
 */

class CellStamp extends Stamp {
  #cell;

  /** @param {Cell} cell */
  constructor(cell) {
    super(cell.promise);
    this.#cell = cell;
  }

  /** @param {unknown} value @returns {Cell | undefined} */
  static read(value) {
    return isObject(value) && #cell in value ? value.#cell : undefined;
  }
}

/** Returns the state of a promise, and undefined for anything else. */
const cellOf = CellStamp.read;

/**
 * Makes an object a pending promise.
 * @param {any} promise
 * @param {number} by
 */
function attachCell(promise, by) {
  /** @type {Cell} */
  const cell = {
    promise,
    state: 'pending',
    value: undefined,
    id: 0,
    by,
    isHandled: false,
    rejection: 0,
    first: null,
    last: null,
  };
  new CellStamp(cell);
  return cell;
}

module.exports = { cellOf, attachCell };
