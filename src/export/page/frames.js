'use strict';
// Reads what html/delta.c writes. Steps share the rows that they have in common, and a row becomes
// text only when it is shown.

const { Reader } = require('./unpack');

const EDIT_KEEP = 0;
const EDIT_END = 1;
const EDIT_COPY = 2;
const EDIT_FIRST_PATTERN = 3;
const FIRST_GAP = 1;
// eslint-disable-next-line no-control-regex -- No program's text has these bytes left in it.
const GAPS = /[\x01-\x04]/g;

/** @typedef {{ text: string, firstColumn: number, gapCount: number }} Pattern */
/** @typedef {number[]} Row The number of its pattern, and then the numbers for its gaps. */

/**
 * @param {number} number
 * @param {number} decimals
 */
function withDecimals(number, decimals) {
  const digits = String(number).padStart(decimals + 1, '0');
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

class Frames {
  /** @type {Pattern[]} */
  #patterns = [];
  /** @type {Reader[]} */
  #columns = [];
  /** @type {number[]} The last number of each column. */
  #numbers;
  /** @type {Row[][][]} By section, and then by step. */
  #rows;

  /**
   * @param {Reader} reader
   * @param {number} sectionCount
   */
  constructor(reader, sectionCount) {
    this.#rows = Array.from({ length: sectionCount }, () => []);
    this.#numbers = this.#rows.map(() => 0);
    while (!reader.isAtEnd) this.#readBlock(reader);
  }

  get length() {
    return this.#rows[0].length;
  }

  /**
   * @param {number} section
   * @param {number} index
   */
  count(section, index) {
    return this.#rows[section][index].length;
  }

  /**
   * @param {number} section
   * @param {number} index
   */
  cells(section, index) {
    return this.#rows[section][index].map((row) => {
      let next = 1;
      return this.#patterns[row[0]].text
        .replace(GAPS, (gap) => withDecimals(row[next++], gap.charCodeAt(0) - FIRST_GAP))
        .split('\t');
    });
  }

  /** @param {Reader} reader */
  #readBlock(reader) {
    const steps = reader.number();
    for (const text of reader.text().split('\n').slice(0, -1)) this.#addPattern(text);
    this.#columns = this.#numbers.map(() => new Reader(reader.bytes()));
    this.#rows.forEach((lists, section) => {
      for (let step = 0; step < steps; step++) {
        lists.push(this.#readSection(this.#columns[section], lists.at(-1) ?? []));
      }
    });
  }

  /** @param {string} text */
  #addPattern(text) {
    const gapCount = text.match(GAPS)?.length ?? 0;
    this.#patterns.push({ text, firstColumn: this.#numbers.length, gapCount });
    for (let gap = 0; gap < gapCount; gap++) this.#numbers.push(0);
  }

  /**
   * @param {Reader} edits
   * @param {Row[]} lastRows
   */
  #readSection(edits, lastRows) {
    let edit = edits.number();
    if (edit === EDIT_KEEP) return lastRows;

    const rows = [];
    for (; edit !== EDIT_END; edit = edits.number()) {
      if (edit === EDIT_COPY) {
        const first = edits.number();
        rows.push(...lastRows.slice(first, first + edits.number()));
      } else {
        rows.push(this.#readRow(edit - EDIT_FIRST_PATTERN));
      }
    }
    // An array that has grown keeps spare room, and a copy does not.
    return rows.slice();
  }

  /** @param {number} pattern */
  #readRow(pattern) {
    const { firstColumn, gapCount } = this.#patterns[pattern];
    /** @type {Row} */
    const row = new Array(1 + gapCount).fill(pattern);
    for (let gap = 0; gap < gapCount; gap++) {
      const change = this.#columns[firstColumn + gap].number();
      row[1 + gap] = this.#numbers[firstColumn + gap] +=
        change % 2 ? -(change + 1) / 2 : change / 2;
    }
    return row;
  }
}

module.exports = { Frames };
