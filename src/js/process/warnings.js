'use strict';
// process.emitWarning

const process = require('../node/process');
const { checkType, invalidArgType } = require('../support/errors');

/** @typedef {Error & { code?: string, detail?: string }} Warning */

/** Takes both forms: (type, code, constructor) with any of them left out, and (options). @param {any[]} rest */
function readOptions([first, second, third]) {
  if (typeof first === 'function') return { ctor: first };
  if (first !== null && typeof first === 'object' && !Array.isArray(first)) return first;
  if (typeof second === 'function') return { type: first, ctor: second };
  return { type: first, code: second, ctor: third };
}

/** @param {string} message @param {any} options @returns {Warning} */
function makeWarning(message, { type, code, detail, ctor }) {
  const warning = Object.assign(new Error(message), { name: type || 'Warning' });
  if (code !== undefined) Object.assign(warning, { code });
  if (typeof detail === 'string') Object.assign(warning, { detail });
  Error.captureStackTrace(warning, ctor ?? emitWarning);
  return warning;
}

/** @param {string | Warning} given @param {unknown[]} rest */
function emitWarning(given, ...rest) {
  const options = readOptions(rest);
  if (options.type !== undefined) checkType(options.type, 'string', 'type');
  if (options.code !== undefined) checkType(options.code, 'string', 'code');
  if (typeof given !== 'string' && !(given instanceof Error)) {
    throw invalidArgType('warning', 'of type string or an instance of Error', given);
  }
  const warning = typeof given === 'string' ? makeWarning(given, options) : given;
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;

  process.nextTick(function reportWarning() {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

/** The listener that `process` starts with. @param {Warning} warning */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  process.stderr.write(`(node:${process.pid}) ${code}${warning}${detail}\n`);
}

module.exports = { emitWarning, printWarning };
