'use strict';
// The three ways into an ES module graph: as the program, by import(), and by require().

const { raiseUncaught } = require('../core/failures');
const { Cost, Kind, label, spend } = require('../core/journal');
const { setMainPending } = require('../core/lifecycle');
const { hasMicrotasks, newTask, queueMicrotaskWork } = require('../core/tasks');
const { isObject } = require('../language/intrinsics');
const { createPromise, rejectPromise, resolvePromise } = require('../language/promise');
const { codedError } = require('../support/errors');
const { evaluate } = require('./evaluate');
const { exportsOf, link, namespaceOf } = require('./link');
const { loadGraph, loadText, recordAt, recordFor } = require('./load');
const { makeNamespace } = require('./namespace');
const { readInNodesTrips, readInOneTrip } = require('./readers');
const { Status, attempt, graphBelow } = require('./record');
const { shownPath } = require('./script');

/**
 * @typedef {import('./record').ModuleRecord} ModuleRecord
 * @typedef {import('./record').Done} Done
 * @typedef {import('./record').Failure} Failure
 * @typedef {ReturnType<typeof import('./script').scriptAt>} Script
 */

/** The microtasks that Node's own promise chains take, as counted on Node 20. */
const Rounds = Object.freeze({ toResolve: 3, toLoad: 7, toSettle: 4 });

const API = 'import()';
let isLoaderStarted = false;

/**
 * Does `work` in the last of a chain of microtasks. The chain only sets an order among other
 * microtasks, so it ends early when there are none.
 * @param {number} rounds
 * @param {() => void} work
 */
function afterRounds(rounds, work) {
  const next = () => (rounds > 1 && hasMicrotasks() ? afterRounds(rounds - 1, work) : work());
  queueMicrotaskWork(newTask(), Kind.pass, 0, label(API), next, undefined);
}

/** Says why a variable of CommonJS is missing. @param {Failure | undefined} failure */
function explainScope(failure) {
  const error = failure?.error;
  if (!(error instanceof ReferenceError)) return;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message);
  if (!name) return;
  const advice = name[1] === 'require' ? ', you can use import instead' : '';
  error.message = `${name[0]} in ES module scope${advice}`;
}

/** @param {ModuleRecord} record @param {Done} done */
function linkAndEvaluate(record, done) {
  const linkFailure = attempt(() => link(record));
  if (linkFailure) return done(linkFailure);
  evaluate(record, (failure) => {
    explainScope(failure);
    done(failure);
  });
}

/** Queues the microtask that runs a loaded graph. @param {ModuleRecord} record @param {Done} done */
function queueBody(record, done) {
  const name = label(shownPath(record.location));
  queueMicrotaskWork(
    newTask(),
    Kind.module,
    name,
    0,
    () => linkAndEvaluate(record, done),
    undefined,
  );
}

/** @param {Script} script */
function recordOfScript(script) {
  const record = recordAt({ location: script.location, suffix: '' });
  record.format = 'module';
  return record;
}

/** Runs the main program. @param {Script} script @param {boolean} isPiped It has no file to read. */
function importEntry(script, isPiped) {
  const record = recordOfScript(script);
  /** @type {Done} */
  function finish(failure) {
    setMainPending(false);
    // What the body queued before it threw may still run first.
    if (failure)
      afterRounds(Rounds.toSettle, () => raiseUncaught(failure.error, 'unhandledRejection'));
  }
  isLoaderStarted = true;
  setMainPending(true);
  if (isPiped) loadText(record, () => script.text);
  loadGraph(record, readInOneTrip, (failure) =>
    failure ? finish(failure) : queueBody(record, finish),
  );
}

/** @param {any} options The second argument of import(). @returns {Record<string, string>} */
function attributesOf(options) {
  if (options === undefined) return {};
  if (!isObject(options)) throw new TypeError('The second argument to import() must be an object');
  const { with: given, assert } = /** @type {any} */ (options);
  const attributes = given === undefined ? (assert ?? {}) : given;
  if (!isObject(attributes)) throw new TypeError("The 'assert' option must be an object");
  const copy = { ...attributes };
  if (Object.values(copy).every((value) => typeof value === 'string')) return copy;
  throw new TypeError('Import assertion value must be a string');
}

/** @param {ModuleRecord} record @param {Done} done */
function loadAndRun(record, done) {
  if (record.status >= Status.evaluating) return linkAndEvaluate(record, done);
  spend(isLoaderStarted ? Cost.import : Cost.firstImport);
  isLoaderStarted = true;
  loadGraph(record, readInNodesTrips, (failure) => {
    afterRounds(Rounds.toLoad, () => (failure ? done(failure) : queueBody(record, done)));
  });
}

/**
 * What import() calls.
 * @param {unknown} specifier
 * @param {unknown} options
 * @param {string} importer The location of the script that calls it.
 */
function importDynamically(specifier, options, importer) {
  const promise = createPromise(label(API));
  /** @param {ModuleRecord} record @param {Failure} [failure] */
  function settle(record, failure) {
    if (failure) rejectPromise(promise, failure.error);
    else resolvePromise(promise, namespaceOf(record));
  }
  try {
    const record = recordFor(`${specifier}`, importer, attributesOf(options));
    /** @type {Done} */
    const done = (failure) => afterRounds(Rounds.toSettle, () => settle(record, failure));
    afterRounds(Rounds.toResolve, () => loadAndRun(record, done));
  } catch (error) {
    afterRounds(Rounds.toResolve, () => rejectPromise(promise, error));
  }
  return promise;
}

/** @type {Done} */
function throwIfFailed(failure) {
  if (failure) throw failure.error;
}

/** @param {ModuleRecord} record @param {string | null | undefined} asker */
function checkRequirable(record, asker) {
  const graph = graphBelow(record, Infinity);
  if (graph.some(({ definition }) => definition.hasTopLevelAwait)) {
    const problem = 'require() cannot be used on an ESM graph with top-level await.';
    const from = asker ? `\n  From ${asker}` : '';
    const message = `${problem} Use import() instead.${from}\n  Requiring ${record.location}`;
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if (graph.some(({ status }) => status === Status.evaluating)) {
    const from = asker ? ` (from ${asker})` : '';
    const message = `Cannot require() ES Module ${record.location} in a cycle.${from}`;
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
  }
}

/** What require() returns for an ES module. @param {Script} script @param {string | null} [asker] */
function requireModule(script, asker) {
  const record = recordOfScript(script);
  loadText(record, () => script.text);
  loadGraph(record, null, throwIfFailed);
  checkRequirable(record, asker);
  linkAndEvaluate(record, throwIfFailed);

  const getters = exportsOf(record);
  const chosen = getters.get('module.exports');
  if (chosen) return chosen();
  if (!getters.has('default') || getters.has('__esModule')) return namespaceOf(record);
  // Code that was compiled from ES modules looks for this mark before it uses `default`.
  return makeNamespace(getters.set('__esModule', () => true));
}

module.exports = { importEntry, importDynamically, requireModule };
