'use strict';
// Connects each import to the variable that it names, as ECMAScript's Link() does.

const { placeError } = require('../language/errors');
const { makeNamespace } = require('./namespace');
const { Status, graphBelow } = require('./record');
const { urlOf } = require('./script');

/**
 * @typedef {import('./record').ModuleRecord} ModuleRecord
 * @typedef {import('./record').Import} Import
 */

/** A variable of a module, or its namespace. @typedef {{ record: ModuleRecord, getter?: () => unknown }} Origin */

const AMBIGUOUS = Symbol('ambiguous');

/** @param {Origin} origin */
const getterOf = ({ record, getter }) => getter ?? (() => namespaceOf(record));

/**
 * Follows an export to where it is declared.
 * @param {ModuleRecord} record
 * @param {string} name
 * @param {Map<ModuleRecord, Set<string>>} asked What has been asked on the way, to stop at a cycle.
 * @returns {Origin | typeof AMBIGUOUS | undefined}
 */
function findOrigin(record, name, asked = new Map()) {
  const { definition, dependencies, instance } = record;
  if (Object.hasOwn(instance.getters, name)) return { record, getter: instance.getters[name] };
  if (asked.get(record)?.has(name)) return undefined;
  asked.set(record, (asked.get(record) ?? new Set()).add(name));

  const indirect = record.indirectExports.get(name);
  if (indirect) return findImport(record, indirect, asked);
  if (name === 'default') return undefined;

  /** @type {Origin | undefined} */
  let found;
  for (const request of definition.starExports) {
    const origin = findOrigin(dependencies[request], name, asked);
    if (origin === AMBIGUOUS) return origin;
    if (found && origin && (found.record !== origin.record || found.getter !== origin.getter)) {
      return AMBIGUOUS;
    }
    found ??= origin;
  }
  return found;
}

/**
 * @param {ModuleRecord} importer
 * @param {Import} entry
 * @param {Map<ModuleRecord, Set<string>>} [asked]
 * @returns {ReturnType<typeof findOrigin>}
 */
function findImport(importer, { request, name }, asked) {
  const record = importer.dependencies[request];
  return name === '*' ? { record } : findOrigin(record, name, asked);
}

/** A getter for each export, those that come by `export *` too. @param {ModuleRecord} record */
function exportsOf(record) {
  /** @type {Map<string, () => unknown>} */
  const getters = new Map();
  const sources = new Set([record]);
  for (const { definition, dependencies, instance, indirectExports } of sources) {
    for (const name of [...Object.keys(instance.getters), ...indirectExports.keys()]) {
      const origin = findOrigin(record, name);
      if (origin && origin !== AMBIGUOUS) getters.set(name, getterOf(origin));
    }
    for (const request of definition.starExports) sources.add(dependencies[request]);
  }
  return getters;
}

/** @param {ModuleRecord} record @returns {object} */
function namespaceOf(record) {
  return (record.namespace ??= makeNamespace(exportsOf(record)));
}

/** @param {ModuleRecord} importer @param {Import} entry @param {boolean} isAmbiguous */
function describeMissing({ definition, dependencies }, { request, name }, isAmbiguous) {
  const { specifier } = definition.requests[request];
  const subject = `The requested module '${specifier}'`;
  if (isAmbiguous) return `${subject} contains conflicting star exports for name '${name}'`;
  if (dependencies[request].format !== 'commonjs') {
    return `${subject} does not provide an export named '${name}'`;
  }
  const names = definition.imports
    .filter((entry) => entry.request === request && entry.name !== '*' && entry.name !== 'default')
    .map((entry) => entry.name);
  return `Named export '${name}' not found. ${subject} is a CommonJS module, which may not support all module.exports as named exports.
CommonJS modules can always be imported via the default export, for example using:

import pkg from '${specifier}';
${names.length > 0 ? `const { ${names.join(', ')} } = pkg;\n` : ''}`;
}

/** @param {ModuleRecord} importer @param {Import} entry */
function demandImport(importer, entry) {
  const origin = findImport(importer, entry);
  if (origin && origin !== AMBIGUOUS) return origin;
  const error = new SyntaxError(describeMissing(importer, entry, origin === AMBIGUOUS));
  const { line, column, name } = entry;
  placeError(error, { filename: urlOf(importer.location), line, column, length: name.length });
  throw error;
}

/** @param {ModuleRecord} record */
function bindImports(record) {
  const { imports, indirectExports } = record.definition;
  for (const entry of indirectExports) demandImport(record, entry);
  for (const entry of imports) {
    const get = getterOf(demandImport(record, entry));
    // Configurable, since a name may be imported twice, and a failed link may be tried again.
    Object.defineProperty(record.bindings[entry.request], entry.name, { get, configurable: true });
  }
}

/** Links a loaded graph, all of it or none. @param {ModuleRecord} root */
function link(root) {
  const records = graphBelow(root, Status.linked);
  records.forEach(bindImports);
  for (const record of records) record.status = Status.linked;
}

module.exports = { link, exportsOf, namespaceOf };
