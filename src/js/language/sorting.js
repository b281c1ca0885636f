'use strict';
// Sorts short arrays with the comparisons that V8 makes, in the same order. A program sees them when
// its comparator prints, counts, or is inconsistent, as `(a, b) => a > b` is.

/** From here on V8 merges runs, and the engine's own sort takes over. */
const SHORT = 64;

/** @typedef {(first: any, second: any) => number} Order */

/** How many items at the start are in order, once reversed if they fall. @param {any[]} items @param {Order} order */
function takeFirstRun(items, order) {
  const falls = order(items[1], items[0]) < 0;
  let length = 2;
  while (length < items.length && order(items[length], items[length - 1]) < 0 === falls) length++;
  for (let low = 0, high = length - 1; falls && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return length;
}

/** @param {any[]} items @param {Order} order */
function sortByInsertion(items, order) {
  for (let next = takeFirstRun(items, order); next < items.length; next++) {
    const item = items[next];
    let low = 0;
    for (let high = next; low < high;) {
      const middle = (low + high) >> 1;
      if (order(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let index = next; index > low; index--) items[index] = items[index - 1];
    items[low] = item;
  }
}

/** Returns the items in order, or undefined if the array is not a short, plain one. @param {any} array @param {Order} order */
function sortShort(array, order) {
  const { length } = array;
  if (length < 2 || length >= SHORT) return undefined;
  const items = [];
  for (let index = 0; index < length; index++) {
    items[index] = array[index];
    if (items[index] === undefined) return undefined;
  }
  sortByInsertion(items, order);
  return items;
}

module.exports = { sortShort };
