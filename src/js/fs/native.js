'use strict';
// The blocking steps of src/runtime/files, and the errors that they end in.

const native = binding('files');

/** @typedef {[operation: number, ...operands: any[]]} Step */

/** What pool.js is given to run a Step. It returns a negative number for a failure. */
const { perform } = native;

/** @type {Record<string, number>} */
const numbers = Object.create(null);

/**
 * @param {string} key Of a row in one of the tables that operation.h lists.
 * @param {unknown[]} operands
 * @returns {Step}
 */
function step(key, ...operands) {
  return [(numbers[key] ??= native.findOperation(key)), ...operands];
}

/** @param {unknown} result @returns {result is number} */
const isFailure = (result) => typeof result === 'number' && result < 0;

/** Whether loopscope, and not the system, said no. @param {Step} failed @param {number} result */
const isRefusal = (failed, result) => 'advice' in native.describeFailure(failed[0], result);

/**
 * Makes Node's error for a step that failed.
 * @param {Step} failed
 * @param {number} result
 * @param {string[]} [shownPaths] The paths to name, if not the step's own.
 * @returns {Error & { code: string }}
 */
function errorOf([operation, ...operands], result, shownPaths) {
  const failure = native.describeFailure(operation, result);
  const { errno, code, syscall } = failure;
  const paths = shownPaths ?? operands.slice(0, failure.pathCount).map(String);
  const where = paths.map((path) => ` '${path}'`).join(' ->');
  const advice = failure.advice ? ` (${failure.advice})` : '';
  const error = new Error(`${code}: ${failure.meaning}, ${syscall}${where}${advice}`);
  const [path, dest] = paths;
  return Object.assign(
    error,
    { errno, code, syscall },
    path !== undefined && { path },
    dest !== undefined && { dest },
  );
}

module.exports = { perform, step, isFailure, isRefusal, errorOf };
