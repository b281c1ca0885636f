'use strict';
// Headers and FormData are both iterated as pairs of a name and a value.

const { defineHidden } = require('../language/intrinsics');
const { requireCount } = require('./arguments');

/** @param {Function} Class @param {(instance: any) => [string, unknown][]} pairsOf */
function definePairIteration(Class, pairsOf) {
  /** @type {ThisType<any> & Record<string, Function>} */
  const methods = {
    *keys() {
      for (const [name] of pairsOf(this)) yield name;
    },
    *values() {
      for (const [, value] of pairsOf(this)) yield value;
    },
    *entries() {
      for (const [name, value] of pairsOf(this)) yield [name, value];
    },
    /** @param {Function} callback @param {unknown} [self] */
    forEach(callback, self = undefined) {
      requireCount(`${Class.name}.forEach`, arguments.length, 1);
      for (const [name, value] of pairsOf(this)) callback.call(self, value, name, this);
    },
  };
  Object.assign(Class.prototype, methods);
  defineHidden(Class.prototype, Symbol.iterator, methods.entries);
}

module.exports = { definePairIteration };
