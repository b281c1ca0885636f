'use strict';
// Makes built-ins, CommonJS files and JSON look like ES modules to those that import them.

const { readText } = require('../fs/sources');
const { loadBuiltin } = require('./builtins');
const { Module, makeRequire, moduleAt } = require('./commonjs');
const { extensionOf } = require('./folders');
const { parseJson } = require('./packages');
const { isProvided, loadProvided } = require('./provided');

/** @typedef {import('./record').Definition} Definition */

/**
 * @param {Iterable<string>} names
 * @param {(name: string) => unknown} read
 * @param {() => void} run
 * @returns {Definition}
 */
function define(names, read, run = () => {}) {
  const getters = Object.create(null);
  for (const name of [...names, 'default']) getters[name] = () => read(name);
  return {
    requests: [],
    imports: [],
    indirectExports: [],
    starExports: [],
    hasTopLevelAwait: false,
    instantiate: () => ({ getters, run }),
  };
}

/** Each takes a new copy of one built-in's exports. @type {(() => void)[]} */
const refreshers = [];

function refreshBuiltins() {
  for (const refresh of refreshers) refresh();
}

/** A named export keeps the value that it had when first imported. @param {string} url */
function defineBuiltin(url) {
  const exports = isProvided(url) ? loadProvided(url) : loadBuiltin(url);
  const names = Object.keys(exports);
  const values = new Map();
  function refresh() {
    values.clear();
    for (const name of names) {
      // A getter may load a great deal, so it is left until its export is used.
      const descriptor = Object.getOwnPropertyDescriptor(exports, name);
      if (!descriptor?.get) values.set(name, descriptor?.value);
    }
    values.set('default', exports);
  }
  refresh();
  refreshers.push(refresh);
  return define(names, (name) => (values.has(name) ? values.get(name) : exports[name]));
}

/** What a file passes on with `module.exports = require(…)`, if that is a script. */
function reexportedFile(/** @type {string} */ request, /** @type {string} */ filename) {
  try {
    const file = makeRequire(moduleAt(filename)).resolve(request);
    return !file.startsWith('/') || ['.json', '.node'].includes(extensionOf(file))
      ? undefined
      : file;
  } catch {
    // The file itself will fail with this, if it really makes that request.
    return undefined;
  }
}

/** @param {string} text */
function scanExports(text) {
  try {
    return require('cjs-module-lexer').parse(text);
  } catch {
    // Running the file reports its syntax better.
    return { exports: [], reexports: [] };
  }
}

/** The names that a CommonJS file can be seen to export without running it. */
function exportNames(/** @type {string} */ filename, /** @type {string} */ text) {
  /** @type {Set<string>} */
  const names = new Set();
  const files = new Set([filename]);
  for (const file of files) {
    const { exports, reexports } = scanExports(file === filename ? text : readText(file));
    for (const name of exports) names.add(name);
    for (const request of reexports) files.add(reexportedFile(request, file) ?? file);
  }
  return names;
}

/** @param {any} object @param {string} name */
function ownValue(object, name) {
  try {
    return Object.hasOwn(object, name) ? object[name] : undefined;
  } catch {
    // As in Node, a getter that throws does not fail the import.
    return undefined;
  }
}

/** @param {string} filename @param {string} text */
function defineCommonJS(filename, text) {
  const names = exportNames(filename, text);
  const values = Object.create(null);
  function run() {
    const exports = Module._load(filename);
    for (const name of names) values[name] = ownValue(exports, name);
    values.default = exports;
  }
  return define(names, (name) => values[name], run);
}

/** @param {import('./record').ModuleRecord} record @param {string} text */
function defineJson({ location, suffix }, text) {
  const isSharedWithRequire = location.startsWith('/') && suffix === '';
  let module = isSharedWithRequire ? Module._cache[location] : undefined;
  if (!module) {
    module = Object.assign(moduleAt(location), {
      exports: parseJson(text, location),
      loaded: true,
    });
    if (isSharedWithRequire) Module._cache[location] = module;
  }
  const { exports } = module;
  return define([], () => exports);
}

module.exports = { defineBuiltin, defineCommonJS, defineJson, refreshBuiltins };
