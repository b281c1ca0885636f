'use strict';

/**
 * Makes a class of a plain function, which older code can also call on an object of its own.
 * @param {Function} constructor
 * @param {Function} parent
 * @param {object[]} parts Objects that hold its methods and accessors.
 */
function inherit(constructor, parent, ...parts) {
  Object.setPrototypeOf(constructor, parent);
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
  for (const part of parts) {
    Object.defineProperties(constructor.prototype, Object.getOwnPropertyDescriptors(part));
  }
}

module.exports = { inherit };
