'use strict';
// console.table.

const { getStringWidth, inspect } = require('../inspect/formatter');
const { previewEntries } = require('../inspect/internals');
const { isObject } = require('../language/intrinsics');
const types = require('../node/util/types');
const { invalidArgType } = require('../support/errors');

/** A heading, then a cell for each row that has one. @typedef {[string, string[]]} Column */
/** @typedef {(value: unknown) => string} Show */

/** @param {Column[]} columns */
function drawColumns(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((width, cell) => Math.max(width, getStringWidth(cell)), getStringWidth(heading)),
  );
  /** @param {string} left @param {string} middle @param {string} right */
  const rule = (left, middle, right) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  /** @param {string} cell @param {number} index */
  const pad = (cell, index) => cell + ' '.repeat(widths[index] - getStringWidth(cell));
  /** @param {string[]} cells */
  const row = (cells) => `│ ${cells.map(pad).join(' │ ')} │`;

  const [, indices] = columns[0];
  return [
    rule('┌', '┬', '┐'),
    row(columns.map(([heading]) => heading)),
    rule('├', '┼', '┤'),
    ...indices.map((_, index) => row(columns.map(([, cells]) => cells[index] ?? ''))),
    rule('└', '┴', '┘'),
  ].join('\n');
}

/** @param {any} data @param {Show} show @returns {Column[] | undefined} */
function collectionColumns(data, show) {
  let items;
  let hasKeys = types.isMap(data);
  if (types.isMapIterator(data) || types.isSetIterator(data)) {
    [items, hasKeys] = previewEntries(data);
  } else if (hasKeys || types.isSet(data)) {
    items = hasKeys ? [...data].flat() : [...data];
  } else {
    return undefined;
  }
  /** @type {string[]} */
  const cells = items.map(show);
  const values = hasKeys ? cells.filter((_, index) => index % 2 === 1) : cells;
  /** @type {Column[]} */
  const keys = hasKeys ? [['Key', cells.filter((_, index) => index % 2 === 0)]] : [];
  return [
    ['(iteration index)', values.map((_, index) => show(index))],
    ...keys,
    ['Values', values],
  ];
}

/**
 * @param {any} data
 * @param {string[] | undefined} properties
 * @param {Show} show
 * @returns {Column[]}
 */
function propertyColumns(data, properties, show) {
  const indices = Object.keys(data);
  /** An object, so that columns named by integers come first. @type {Record<string, string[]>} */
  const byProperty = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  indices.forEach((index, row) => {
    const item = data[index];
    if (!isObject(item) && !properties) {
      primitives[row] = show(item);
      return;
    }
    for (const key of properties ?? Object.keys(item)) {
      const hasCell = isObject(item) && Object.hasOwn(item, key);
      (byProperty[key] ??= [])[row] = hasCell ? show(Reflect.get(item, key)) : '';
    }
  });
  /** @type {Column[]} */
  const values = primitives.length > 0 ? [['Values', primitives]] : [];
  return [['(index)', indices], ...Object.entries(byProperty), ...values];
}

/**
 * Returns undefined for data that makes no table.
 * @param {unknown} data
 * @param {string[] | undefined} properties
 * @param {import('node:util').InspectOptions} options
 */
function drawTable(data, properties, options) {
  if (properties !== undefined && !Array.isArray(properties)) {
    throw invalidArgType('properties', 'an instance of Array', properties);
  }
  if (data === null || typeof data !== 'object') return undefined;

  /** @type {Show} */
  function show(value) {
    const isList = Array.isArray(value) || types.isTypedArray(value);
    const isWide = isObject(value) && !isList && Object.keys(value).length > 2;
    const depth = isWide && typeof value === 'object' ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...options });
  }
  return drawColumns(collectionColumns(data, show) ?? propertyColumns(data, properties, show));
}

module.exports = { drawTable };
