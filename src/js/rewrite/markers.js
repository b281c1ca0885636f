'use strict';
// Ends each function and class with a comment that says which it is. The engine's toString keeps
// comments, so language/functions.js can get from any function object to its source and its site.

const { wrapBody } = require('./bodies');
const { Layer } = require('./edits');
const { nameOf } = require('./naming');
const { rowAround } = require('./places');
const { skipSpace } = require('./parse');
const { isFunction, isClass, memberOf } = require('./tree');

/** @typedef {import('./tree').Node} Node */
/** @typedef {import('./places').FunctionRow} FunctionRow */

/** Returns where a function's own text starts, which is after `static`. @param {Node} node @param {string} text */
function startOf(node, text) {
  const member = memberOf(node);
  if (!member) return node.start;
  return member.static ? skipSpace(text, member.start + 'static'.length) : member.start;
}

/**
 * A marker holds "@unit.row.site", or "@" alone in a function that is to pass for native code.
 * @param {import('./index').Context} context
 */
function addMarkers(context) {
  const { nodes, text, options } = context;
  if (options.unit === undefined && !options.isNative) return [];
  const marked = nodes.filter((node) => isFunction(node) || isClass(node));
  marked.sort((first, second) => startOf(first, text) - startOf(second, text));
  /** @type {FunctionRow[]} */
  const rows = [];
  for (const node of marked) {
    const start = startOf(node, text);
    const marker = options.isNative ? '' : `${options.unit}.${rows.length}.${node.site ?? 0}`;
    wrapBody(node, context, Layer.marker, '', `/*@${marker}*/`);
    rows.push([start, node.end, isClass(node) ? '' : nameOf(node, text), rowAround(rows, start)]);
  }
  return rows;
}

module.exports = { startOf, addMarkers };
