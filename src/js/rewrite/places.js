'use strict';
// Finds the line and the function at an offset. The runtime uses this too.

/**
 * A function or class, in a list sorted by start. `outer` is the row of the one round it, or -1.
 * @typedef {[start: number, end: number, name: string, outer: number]} FunctionRow
 */

/**
 * Counts the leading items that pass a test, which every item after them must fail.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
function countLeading(length, passes) {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Lines {
  /** @param {string} text */
  constructor(text) {
    const terminator = /\r\n?|[\n\u2028\u2029]/g;
    this.starts = [0];
    while (terminator.test(text)) this.starts[this.starts.length] = terminator.lastIndex;
  }

  /** Lines count from 1. @param {number} offset */
  lineAt(offset) {
    return countLeading(this.starts.length, (index) => this.starts[index] <= offset);
  }

  /** Columns count from 0. @param {number} offset */
  placeAt(offset) {
    const line = this.lineAt(offset);
    return { line, column: offset - this.starts[line - 1] };
  }

  /** @param {number} line @param {number} column */
  offsetAt(line, column) {
    return this.starts[line - 1] + column;
  }
}

/**
 * Returns the innermost function round an offset, or -1.
 * @param {FunctionRow[]} rows
 * @param {number} offset
 */
function rowAround(rows, offset) {
  let row = countLeading(rows.length, (index) => rows[index][0] <= offset) - 1;
  while (row >= 0 && rows[row][1] <= offset) row = rows[row][3];
  return row;
}

module.exports = { Lines, countLeading, rowAround };
