'use strict';
// util.deprecate and util.debuglog.

const process = require('process');
const { formatValues } = require('../inspect/format');
const { checkType } = require('../support/errors');

/** Each code is warned of once, however many functions carry it. */
const warnedCodes = new Set();

/** @param {Function} original @param {string} message @param {string} [code] */
function deprecate(original, message, code) {
  if (process.noDeprecation) return original;
  if (code !== undefined) checkType(code, 'string', 'code');
  const key = code ?? Symbol(message);

  /** @this {unknown} @param {unknown[]} operands */
  function deprecated(...operands) {
    if (!warnedCodes.has(key)) {
      warnedCodes.add(key);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    if (new.target) return Reflect.construct(original, operands, new.target);
    return Reflect.apply(original, this, operands);
  }
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return deprecated;
}

/** Whether NODE_DEBUG, a list of names that may hold "*", has this one. @param {string} name */
function isDebugged(name) {
  const patterns = process.env.NODE_DEBUG?.toUpperCase().split(',') ?? [];
  return patterns.some((pattern) => {
    const source = pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*');
    return new RegExp(`^${source}$`).test(name);
  });
}

/** @param {string} section @param {(logger: Function) => void} [onFirstUse] */
function debuglog(section, onFirstUse) {
  const name = section.toUpperCase();
  const isEnabled = isDebugged(name);
  let pending = onFirstUse;

  /** @param {unknown[]} values */
  function logger(...values) {
    const callback = pending;
    pending = undefined;
    if (typeof callback === 'function') callback(logger);
    if (isEnabled) process.stderr.write(`${name} ${process.pid}: ${formatValues({}, values)}\n`);
  }
  return Object.defineProperty(logger, 'enabled', { get: () => isEnabled, enumerable: true });
}

module.exports = { deprecate, debuglog };
