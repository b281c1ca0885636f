'use strict';
// One module of an import graph, in the states that ECMAScript gives it.

const { adoptError } = require('../language/errors');

/**
 * @typedef {{ specifier: string, attributes?: Record<string, string>, line: number }} Request
 * @typedef {{ request: number, name: string, line: number, column: number }} Import
 * @typedef {Record<string, () => unknown>} Getters
 * @typedef {{ getters: Getters, run: () => unknown }} Instance
 */

/**
 * What a module's text compiles to. Modules that are not JavaScript are given the same shape.
 * @typedef {object} Definition
 * @property {Request[]} requests
 * @property {Import[]} imports The name '*' stands for the namespace.
 * @property {(Import & { exported: string })[]} indirectExports
 * @property {number[]} starExports
 * @property {boolean} hasTopLevelAwait
 * @property {(bindings: object[], meta: object) => Instance} instantiate
 */

/** Anything may be thrown, undefined too, so it is boxed. @typedef {{ error: unknown }} Failure */

/** @typedef {(failure?: Failure) => void} Done */

/** @typedef {'builtin' | 'commonjs' | 'json' | 'module'} Format */

const Status = Object.freeze({
  new: 0,
  loaded: 1,
  linked: 2,
  evaluating: 3,
  evaluatingAsync: 4,
  evaluated: 5,
});

class ModuleRecord {
  /** @type {number} */
  status = Status.new;
  /** @type {Format | undefined} */
  format;
  /** @type {Failure | undefined} */
  loadFailure;
  /** Those who wait for the read that is under way. @type {Done[]} */
  readers = [];

  /** @type {Definition} */
  definition = /** @type {any} */ (undefined);
  /** @type {Instance} */
  instance = /** @type {any} */ (undefined);
  /** Those of the definition, by their names. @type {Map<string, Import>} */
  indirectExports = new Map();
  /** One for each request. @type {ModuleRecord[]} */
  dependencies = [];
  /** For each request, the object through which the module's code reads its imports. @type {object[]} */
  bindings = [];
  /** @type {object | undefined} */
  namespace;

  /** What evaluating it threw. @type {Failure | undefined} */
  failure;
  /** The module through which its cycle was entered. @type {ModuleRecord} */
  cycleRoot = this;
  /** Its place in the walk that evaluates it, and the earliest place that it leads back to. */
  index = 0;
  lowestIndex = 0;
  /** While it is held up by an await, its rank among the modules that are. Otherwise 0. */
  asyncRank = 0;
  pendingDependencies = 0;
  /** The modules that it holds up. @type {ModuleRecord[]} */
  asyncParents = [];
  /** Those who wait for its evaluation. @type {Done[]} */
  waiters = [];

  /**
   * @param {import('./resolve-import').Address} address
   * @param {string | undefined} type Its `type` import attribute.
   */
  constructor({ location, suffix }, type) {
    this.location = location;
    this.suffix = suffix;
    this.type = type;
  }
}

/** Runs `work`, and returns what it threw. @param {() => unknown} work @returns {Failure | undefined} */
function attempt(work) {
  try {
    work();
    return undefined;
  } catch (error) {
    return { error: adoptError(error) };
  }
}

/**
 * Lists a loaded module and all that it leads to, each after its dependencies, leaving out those
 * that have reached a status.
 * @param {ModuleRecord} root
 * @param {number} status
 */
function graphBelow(root, status) {
  const seen = new Set();
  /** @type {ModuleRecord[]} */
  const records = [];
  (function visit(/** @type {ModuleRecord} */ record) {
    if (record.status >= status || seen.has(record)) return;
    seen.add(record);
    record.dependencies.forEach(visit);
    records.push(record);
  })(root);
  return records;
}

module.exports = { Status, ModuleRecord, attempt, graphBelow };
