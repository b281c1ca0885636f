'use strict';
// Follows an emitter's listeners, which decide whether a port is read and what its tasks are called.

const { labelOf } = require('../language/functions');

/** @typedef {Record<string, Function | undefined>} FirstListeners */

/** @type {WeakMap<object, ((name: any, added?: Function) => void)[]>} */
const followers = new WeakMap();

/** The emitters that an emitter's events are passed on to. @type {WeakMap<object, any[]>} */
const audiences = new WeakMap();

/** Prefers one of the program's own functions. @param {any} emitter @param {string} name @param {Function} [added] */
function firstListener(emitter, name, added) {
  const emitters = [emitter, ...(audiences.get(emitter) ?? [])];
  const listeners = [
    ...emitters.flatMap((each) => each.listeners(name)),
    ...(added ? [added] : []),
  ];
  return listeners.find((listener) => labelOf(listener) > 0) ?? listeners[0];
}

/** @param {object} emitter @param {unknown} name @param {Function} [added] It is not in the list yet. */
function noteListeners(emitter, name, added) {
  for (const report of followers.get(emitter) ?? []) report(name, added);
}

/**
 * Calls `update` now, and whenever a listener for one of `names` comes or goes.
 * @param {any} emitter
 * @param {string[]} names
 * @param {(firstListeners: FirstListeners) => void} update
 */
function followListeners(emitter, names, update) {
  /** @param {any} changed @param {Function} [added] */
  function report(changed, added) {
    if (!names.includes(changed)) return;
    /** @type {FirstListeners} */
    const first = {};
    for (const name of names) {
      first[name] = firstListener(emitter, name, name === changed ? added : undefined);
    }
    update(first);
  }
  followers.set(emitter, [...(followers.get(emitter) ?? []), report]);
  emitter.on('newListener', report);
  emitter.on('removeListener', (/** @type {unknown} */ name) => report(name));
  report(names[0]);
}

/**
 * Says that an emitter's events reach the listeners of others. Their changes need noteListeners().
 * @param {object} emitter
 * @param {object[]} audience
 */
function setAudience(emitter, audience) {
  audiences.set(emitter, audience);
}

module.exports = { followListeners, noteListeners, setAudience };
