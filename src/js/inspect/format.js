'use strict';
// util.format. Most programs print only primitives, and those need not load the formatter.

/** @typedef {import('node:util').InspectOptions} InspectOptions */

/** @type {InspectOptions} */
let defaults = {};

/**
 * The formatter calls this with its `defaultOptions`, which a program may change.
 * @param {InspectOptions} options
 */
function followDefaults(options) {
  defaults = options;
}

/**
 * Returns undefined when the formatter is needed.
 * @param {unknown} value
 * @param {InspectOptions} options
 */
function plainText(value, options) {
  if (typeof value === 'string') return value;
  if (typeof value === 'function' || (typeof value === 'object' && value !== null))
    return undefined;
  if (options.colors || options.numericSeparator) return undefined;
  if (defaults.colors || defaults.numericSeparator) return undefined;
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

/** @param {InspectOptions} options @param {unknown[]} values @returns {string} */
function formatValues(options, values) {
  const first = values[0];
  const hasSpecifiers = values.length > 1 && typeof first === 'string' && first.includes('%');
  let line = '';
  for (let index = 0; index < values.length; index++) {
    const text = hasSpecifiers ? undefined : plainText(values[index], options);
    if (text === undefined) return require('./formatter').formatWithOptions(options, ...values);
    line += index > 0 ? ` ${text}` : text;
  }
  return line;
}

module.exports = { formatValues, followDefaults };
