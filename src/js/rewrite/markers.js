'use strict';
// Ends each function and class with a comment that says which it is. The engine's toString keeps
// comments, so language/functions.js can get from any function object to its source and its site.

const { wrapBody } = require('./bodies');
const { Layer } = require('./edits');
const { nameOf } = require('./naming');
const { skipSpace } = require('./parse');
const { isFunction, isClass, memberOf } = require('./tree');

/** @typedef {import('./tree').Node} Node */
/** @typedef {[start: number, end: number, name: string, isClass: boolean]} FunctionRow */

/** Returns where a function's own text starts, which is after `static`. @param {Node} node @param {string} text */
function startOf(node, text) {
  const member = memberOf(node);
  if (!member) return node.start;
  return member.static ? skipSpace(text, member.start + 'static'.length) : member.start;
}

/**
 * A marker holds "@unit.row.site", or "@" alone in a function that is to pass for native code.
 * @param {import('./index').Context} context
 * @returns {FunctionRow[]}
 */
function addMarkers(context) {
  const { nodes, text, options } = context;
  if (options.unit === undefined && !options.isNative) return [];
  return nodes
    .filter((node) => isFunction(node) || isClass(node))
    .map((node, row) => {
      const marker = options.isNative ? '' : `${options.unit}.${row}.${node.site ?? 0}`;
      wrapBody(node, context, Layer.marker, '', `/*@${marker}*/`);
      return [startOf(node, text), node.end, nameOf(node, text), isClass(node)];
    });
}

module.exports = { startOf, addMarkers };
