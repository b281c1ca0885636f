'use strict';
// Built-ins that can block the loop for long, but contain no step that a probe could count.

const { apply, defineMethods } = require('../language/intrinsics');
const { Cost, spend } = require('./journal');

const { log2 } = Math;

function chargeJson() {
  const { parse, stringify } = JSON;
  defineMethods(JSON, {
    /** @param {string} text @param {any} reviver */
    parse(text, reviver) {
      const source = `${text}`;
      spend(source.length * Cost.jsonCharacter);
      try {
        return parse(source, reviver);
      } catch (error) {
        throw require('../language/error-json').explainParseFailure(error, source);
      }
    },
    /** @param {unknown} value @param {any} replacer @param {any} space */
    stringify(value, replacer, space) {
      try {
        const text = stringify(value, replacer, space);
        if (text !== undefined) spend(text.length * Cost.jsonCharacter);
        return text;
      } catch (error) {
        throw require('../language/error-json').explainStringifyFailure(error, value);
      }
    },
  });
}

/** @param {any} prototype @param {string} name */
function chargeSort(prototype, name) {
  const sort = prototype[name];
  defineMethods(prototype, {
    /** @param {unknown} compare */
    [name](compare) {
      const sorted = apply(sort, this, [compare]);
      // The length of anything else could be a getter, which must not run once more.
      const count = Array.isArray(sorted) || ArrayBuffer.isView(sorted) ? Object(sorted).length : 0;
      if (count > 1) spend(count * log2(count) * Cost.sortComparison);
      return sorted;
    },
  });
}

function installCosts() {
  chargeJson();
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)]) {
    chargeSort(prototype, 'sort');
    chargeSort(prototype, 'toSorted');
  }
}

module.exports = { installCosts };
