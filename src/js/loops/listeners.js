'use strict';
// Follows an emitter's listeners, which decide whether a port is read and what its tasks are called.

/**
 * Calls `update` now, and whenever a listener for one of `names` comes or goes.
 * @param {any} emitter
 * @param {string[]} names
 * @param {(firstListeners: Record<string, Function | undefined>) => void} update
 */
function followListeners(emitter, names, update) {
  /** @param {any} name @param {Function} [added] It is announced before it is in the list. */
  function report(name, added) {
    const first = Object.fromEntries(names.map((each) => [each, emitter.listeners(each)[0]]));
    first[name] ??= added;
    update(first);
  }
  emitter.on('newListener', (/** @type {any} */ name, /** @type {Function} */ listener) => {
    if (names.includes(name)) report(name, listener);
  });
  emitter.on('removeListener', (/** @type {any} */ name) => {
    if (names.includes(name)) report(name);
  });
  report(names[0]);
}

module.exports = { followListeners };
