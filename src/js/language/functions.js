'use strict';
// What the runtime knows about a function object, from the marker that ends its text: see
// rewrite/markers.js.

const { label } = require('../core/journal');
const {
  Stamp,
  charCodeAt,
  defineMethods,
  defineValue,
  exec,
  mapGet,
  mapSet,
  slice,
  uncurry,
} = require('./intrinsics');
const { peekName } = require('./proxies');
const { units } = require('./units');

/** The engine keeps this text, so asking again is cheap. @type {(value: unknown) => string} */
const compiledText = uncurry(Function.prototype.toString);
const startsWith = uncurry(String.prototype.startsWith);
const endsWith = uncurry(String.prototype.endsWith);

const MARKER_END = '*/}';
const MARKER = /\/\*@(?:(\d+)\.(\d+)\.\d+)?\*\/\}$/;
const MAX_MARKER = 40;
const ZERO = 48;
const DOT = 46;

/** @type {Record<string, number>} */
const labelsByText = Object.create(null);
/** The labels that follow from a function's text alone. @type {Map<string, number>} */
const settledLabels = new Map();

/** A function that the program sees in place of another. */
class Front extends Stamp {
  #back;

  /** @param {Function} front @param {Function} back */
  constructor(front, back) {
    super(front);
    this.#back = back;
  }

  /** @param {any} value */
  static backOf = (value) => (#back in value ? value.#back : value);
}

/** The other of the pair. */
class Back extends Stamp {
  #front;

  /** @param {Function} back @param {Function} front */
  constructor(back, front) {
    super(back);
    this.#front = front;
  }

  /** Returns any other value as it is. @param {any} value */
  static frontOf = (value) =>
    typeof value === 'function' && #front in value ? value.#front : value;
}

/**
 * Has `front` take the text and site of `back`, and stand for it where the program names it.
 * @template {Function} T
 * @param {T} front
 * @param {Function} back
 */
function putInFront(front, back) {
  new Front(front, back);
  new Back(back, front);
  return front;
}

/** Returns the site at the end of a marker, or 0. It runs for every callback scheduled. @param {string} text */
function siteIn(text) {
  if (!endsWith(text, MARKER_END)) return 0;
  let site = 0;
  for (let at = text.length - MARKER_END.length - 1, scale = 1; ; at--, scale *= 10) {
    const code = charCodeAt(text, at);
    if (code < ZERO || code > ZERO + 9) return code === DOT ? site : 0;
    site += (code - ZERO) * scale;
  }
}

/**
 * Returns the label under which a task that will call `callback` is shown.
 * @param {Function} callback
 */
function labelOf(callback) {
  const text = compiledText(Front.backOf(callback));
  const known = mapGet(settledLabels, text);
  if (known !== undefined) return known;
  const site = siteIn(text);
  const name = site === 0 ? peekName(callback) : '';
  if (site === 0 && name === '') return labelsByText[text] ?? 0;
  const found = site || label(name);
  if (site !== 0 || startsWith(text, `function ${name}(`)) mapSet(settledLabels, text, found);
  return found;
}

/**
 * Has a function without a name, and every other made from the same code, shown under one.
 * @param {Function} sample
 * @param {string} name
 */
function showAs(sample, name) {
  labelsByText[compiledText(sample)] = label(name);
}

/** Renames a function. @template {Function} T @param {T} target @param {string} name */
function named(target, name) {
  defineValue(target, 'name', name);
  return target;
}

const methods = {
  /** @this {unknown} */
  toString() {
    if (typeof this !== 'function') {
      throw new TypeError("Function.prototype.toString requires that 'this' be a Function");
    }
    const text = compiledText(Front.backOf(this));
    const marker = exec(MARKER, slice(text, -MAX_MARKER));
    if (marker?.[1] !== undefined) {
      const unit = units[marker[1]];
      const { 0: start, 1: end } = unit.functions[marker[2]];
      return slice(unit.text, start, end);
    }
    if (!marker && !endsWith(text, '[native code]\n}')) return text;
    // A bound function's name is no identifier, and V8 leaves it out.
    const name = exec(/^(?:[gs]et )?[^ ]*$/, peekName(this))?.[0] ?? '';
    return `function ${name}() { [native code] }`;
  },
};

function installToString() {
  defineMethods(Function.prototype, methods);
}

module.exports = {
  compiledText,
  putInFront,
  frontOf: Back.frontOf,
  labelOf,
  showAs,
  named,
  installToString,
};
