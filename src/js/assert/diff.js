'use strict';
// The "+ actual - expected" part of an assertion's message. As in Node 20, the two values' lines
// are compared by position, after their common ending is set aside.

const MAX_PRINTED = 50;
/** How many equal lines are shown on each side of a skipped stretch. */
const CONTEXT = 2;
const ENDING_CONTEXT = 3;

/** @typedef {Record<'added' | 'removed' | 'note', (text: string) => string>} Palette */

/**
 * A last element has no comma, and that alone is no difference. Returns the line to show.
 * @param {string | undefined} actual
 * @param {string | undefined} expected
 */
function commonLine(actual, expected) {
  if (actual === undefined || expected === undefined) return undefined;
  if (actual === expected || actual === `${expected},`) return actual;
  return expected === `${actual},` ? expected : undefined;
}

/** @param {string[]} actual @param {string[]} expected */
function commonEndingLength(actual, expected) {
  const limit = Math.min(actual.length, expected.length);
  let length = 0;
  while (length < limit && actual.at(-1 - length) === expected.at(-1 - length)) length++;
  return length;
}

class Diff {
  /** @type {string[]} */
  #rows = [];
  /** The "-" rows of a stretch of differences follow all its "+" rows. @type {string[]} */
  #removed = [];
  /** The equal lines since the last difference. @type {string[]} */
  #equal = [];
  #palette;
  #gaps = 0;

  /** @param {Palette} palette */
  constructor(palette) {
    this.#palette = palette;
  }

  /** @param {string} line */
  addEqual(line) {
    this.#rows.push(...this.#removed.splice(0));
    if (this.#equal.push(line) <= CONTEXT) this.#show([line]);
  }

  /** @param {string | undefined} actual @param {string | undefined} expected */
  addDifference(actual, expected) {
    this.#showLast(this.#equal.splice(0).slice(CONTEXT), CONTEXT);
    if (actual !== undefined) this.#rows.push(`${this.#palette.added('+')} ${actual}`);
    if (expected !== undefined) this.#removed.push(`${this.#palette.removed('-')} ${expected}`);
  }

  get isFull() {
    return this.#rows.length + this.#removed.length - this.#gaps > MAX_PRINTED;
  }

  cutShort() {
    const gap = this.#palette.note('...');
    return { rows: [...this.#rows, gap, ...this.#removed, gap], hasGaps: true };
  }

  /** @param {string[]} ending */
  finish(ending) {
    this.#rows.push(...this.#removed);
    this.#show(ending.slice(0, 1));
    this.#showLast(ending.slice(1), ENDING_CONTEXT, true);
    return { rows: this.#rows, hasGaps: this.#gaps > 0 };
  }

  /** @param {string[]} lines */
  #show(lines) {
    for (const line of lines) this.#rows.push(`  ${line}`);
  }

  /** @param {string[]} lines @param {number} count */
  #showLast(lines, count, skipsOne = false) {
    const hasGap = lines.length > count + (skipsOne ? 0 : 1);
    if (hasGap) {
      this.#rows.push(this.#palette.note('...'));
      this.#gaps++;
    }
    this.#show(hasGap ? lines.slice(-count) : lines);
  }
}

/** @param {string[]} actual @param {string[]} expected @param {Palette} palette */
function diffLines(actual, expected, palette) {
  const ending = actual.slice(actual.length - commonEndingLength(actual, expected));
  const [left, right] = [actual, expected].map((lines) =>
    lines.slice(0, lines.length - ending.length),
  );
  const length = Math.max(left.length, right.length);
  const diff = new Diff(palette);
  for (let index = 0; index < length; index++) {
    const common = commonLine(left[index], right[index]);
    if (common === undefined) diff.addDifference(left[index], right[index]);
    else diff.addEqual(common);
    if (diff.isFull && index < length - CONTEXT) return diff.cutShort();
  }
  return diff.finish(ending);
}

module.exports = { diffLines };
