'use strict';
// Node's older classes are functions, which programs also call without `new`.

const { unsupported } = require('./errors');

/** @template {new (...parameters: any[]) => any} T @param {T} Class @returns {T} */
function callableWithoutNew(Class) {
  /** @this {unknown} @param {unknown[]} parameters */
  function construct(...parameters) {
    if (!new.target && this instanceof Class) {
      throw unsupported(`${Class.name}.call(this); a class can extend it`);
    }
    return Reflect.construct(Class, parameters, new.target ?? construct);
  }
  Object.setPrototypeOf(construct, Class);
  Object.defineProperty(construct, 'name', { value: Class.name });
  construct.prototype = Class.prototype;
  construct.prototype.constructor = construct;
  return /** @type {any} */ (construct);
}

module.exports = { callableWithoutNew };
