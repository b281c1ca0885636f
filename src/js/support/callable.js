'use strict';
// Node's older classes are functions, which programs also call without `new`, or on an object of
// their own after util.inherits.

const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Reflect;

/** A class's `prototype` cannot be assigned, and a plain function's can. @param {any} value */
const isClass = (value) => getOwnPropertyDescriptor(value, 'prototype')?.writable === false;

/**
 * Runs a class's constructor on an object that exists. Whatever `super()` returns becomes `this`,
 * private fields and all, so for this one call the eldest class gets a parent that returns it.
 * @param {Function} Class @param {any} self @param {unknown[]} parameters
 */
function constructOn(Class, self, parameters) {
  let Eldest = Class;
  while (isClass(getPrototypeOf(Eldest))) Eldest = /** @type {any} */ (getPrototypeOf(Eldest));
  const Parent = /** @type {Function} */ (getPrototypeOf(Eldest));
  setPrototypeOf(Eldest, function (/** @type {unknown[]} */ ...passed) {
    setPrototypeOf(Eldest, Parent);
    apply(Parent, self, passed);
    return self;
  });
  try {
    return construct(Class, parameters, self.constructor);
  } finally {
    setPrototypeOf(Eldest, Parent);
  }
}

/**
 * @template {new (...parameters: any[]) => any} T
 * @param {T} Class One that descends from a plain function, such as EventEmitter.
 * @returns {T}
 */
function callableWithoutNew(Class) {
  /** @this {unknown} @param {unknown[]} parameters */
  function callable(...parameters) {
    if (!new.target && this instanceof Class) return constructOn(Class, this, parameters);
    return construct(Class, parameters, new.target ?? callable);
  }
  setPrototypeOf(callable, Class);
  Object.defineProperty(callable, 'name', { value: Class.name });
  callable.prototype = Class.prototype;
  callable.prototype.constructor = callable;
  return /** @type {any} */ (callable);
}

module.exports = { callableWithoutNew };
