'use strict';
// Turns offsets in a text into lines, and back.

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

module.exports = { Lines, countLeading };
