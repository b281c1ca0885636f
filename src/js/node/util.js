'use strict';
// The `util` module. Most programs want one small part of it, so the large ones load on first use.

const { formatValues } = require('../inspect/format');
const errors = require('../support/errors');
const { defineLazy } = require('../support/lazy');
const { callbackify, promisify } = require('../util/callbacks');
const { debuglog, deprecate } = require('../util/diagnostics');

const { checkObject, checkSignal, checkType, invalidArgType, invalidArgValue, outOfRange } = errors;

const formatter = () => require('../inspect/formatter');

/** @param {any} Class @param {any} Parent */
function inherits(Class, Parent) {
  if (Class == null) throw invalidArgType('ctor', 'of type function', Class);
  if (Parent == null) throw invalidArgType('superCtor', 'of type function', Parent);
  if (Parent.prototype === undefined) checkObject(undefined, 'superCtor.prototype');
  Object.defineProperty(Class, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

/** @param {string | string[]} format @param {string} text */
function styleText(
  format,
  text,
  { validateStream = true, stream = require('./process').stdout } = {},
) {
  checkType(text, 'string', 'text');
  const isPlain = validateStream && !(stream.isTTY && stream.getColorDepth?.() > 2);
  const { colors } = formatter().inspect;
  return [format].flat().reduceRight((styled, name) => {
    const codes = colors[name];
    if (codes) return isPlain ? styled : `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m`;
    const names = Object.keys(colors).map((color) => `'${color}'`);
    throw invalidArgValue('format', name, `must be one of: ${names.join(', ')}`);
  }, text);
}

/** @returns {Map<number, [string, string]>} */
function getSystemErrorMap() {
  const rows = Object.entries(binding('system').uvErrors());
  return new Map(rows.map(([number, nameAndMessage]) => [Number(number), nameAndMessage]));
}

/** @param {number} number */
function getSystemErrorName(number) {
  checkType(number, 'number', 'err');
  if (number >= 0 || !Number.isSafeInteger(number)) {
    throw outOfRange('err', 'a negative integer', number);
  }
  return getSystemErrorMap().get(number)?.[0] ?? `Unknown system error ${number}`;
}

/** @param {AbortSignal} signal @param {unknown} resource */
async function aborted(signal, resource) {
  checkSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) checkObject(resource, 'resource');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => require('events').addAbortListener(signal, resolve));
}

/** The package's errors have Node's codes and messages, but not its class. @param {any} config */
function parseArgs(config) {
  try {
    return require('@pkgjs/parseargs').parseArgs(config);
  } catch (error) {
    throw error.code ? errors.codedError(TypeError, error.code, error.message) : error;
  }
}

const util = {
  ...require('../util/legacy'),
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (/** @type {unknown[]} */ ...values) => formatValues({}, values),
  getSystemErrorMap,
  getSystemErrorName,
  inherits,
  /** @param {unknown} first @param {unknown} second @returns {boolean} */
  isDeepStrictEqual: (first, second) => require('../assert/equality').isEqual(first, second, true),
  parseArgs,
  promisify,
  styleText,
  toUSVString: (/** @type {unknown} */ value) => `${value}`.toWellFormed(),
  types: require('./util/types'),
};

errors.defineUnsupported(util, 'util', [
  'log',
  'parseEnv',
  'transferableAbortSignal',
  'transferableAbortController',
  'MIMEType',
  'MIMEParams',
]);

module.exports = defineLazy(util, {
  inspect: () => formatter().inspect,
  formatWithOptions: () => formatter().formatWithOptions,
  stripVTControlCharacters: () => formatter().stripVTControlCharacters,
  TextDecoder: () => require('../web/text').TextDecoder,
  TextEncoder: () => require('../web/text').TextEncoder,
});
