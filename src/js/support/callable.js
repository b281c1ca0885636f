'use strict';
// Node's older classes are functions, which programs also call without `new`.

/** @template {new (...parameters: any[]) => any} T @param {T} Class @returns {T} */
function callableWithoutNew(Class) {
  /** @param {unknown[]} parameters */
  function construct(...parameters) {
    return Reflect.construct(Class, parameters, new.target ?? construct);
  }
  Object.setPrototypeOf(construct, Class);
  Object.defineProperty(construct, 'name', { value: Class.name });
  construct.prototype = Class.prototype;
  construct.prototype.constructor = construct;
  return /** @type {any} */ (construct);
}

module.exports = { callableWithoutNew };
