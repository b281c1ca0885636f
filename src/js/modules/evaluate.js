'use strict';
// Runs a linked graph in the order of ECMAScript's Evaluate(): each module after its dependencies,
// a cycle as one, and those held up by a top-level await in the order in which they were reached.

const { Kind, label } = require('../core/journal');
const { awaitValue } = require('../language/promise');
const { Status, attempt } = require('./record');
const { shownPath } = require('./script');

/**
 * @typedef {import('./record').ModuleRecord} ModuleRecord
 * @typedef {import('./record').Failure} Failure
 * @typedef {{ stack: ModuleRecord[], count: number }} Walk
 */

let lastAsyncRank = 0;

/** @param {ModuleRecord} record @param {Failure} [failure] */
function finish(record, failure) {
  record.status = Status.evaluated;
  record.asyncRank = 0;
  record.failure = failure;
  for (const waiter of record.waiters.splice(0)) waiter(failure);
}

/** @param {ModuleRecord} record @param {Failure} failure */
function failAsync(record, failure) {
  if (record.status === Status.evaluated) return;
  finish(record, failure);
  for (const parent of record.asyncParents) failAsync(parent, failure);
}

/** Lists the modules that can run now that `record` has finished. @param {ModuleRecord} record */
function release(record) {
  const finishing = [record];
  const released = [];
  for (const { asyncParents } of finishing) {
    for (const parent of asyncParents) {
      if (parent.failure || parent.cycleRoot.failure || --parent.pendingDependencies > 0) continue;
      released.push(parent);
      if (!parent.definition.hasTopLevelAwait) finishing.push(parent);
    }
  }
  return released.sort((first, second) => first.asyncRank - second.asyncRank);
}

/** @param {ModuleRecord} record */
function runReleased(record) {
  if (record.status === Status.evaluated) return;
  if (record.definition.hasTopLevelAwait) {
    runAsync(record);
    return;
  }
  const failure = attempt(record.instance.run);
  if (failure) failAsync(record, failure);
  else finish(record);
}

/** @param {ModuleRecord} record */
function runAsync(record) {
  function onFulfilled() {
    if (record.status === Status.evaluated) return;
    finish(record);
    release(record).forEach(runReleased);
  }
  const onRejected = (/** @type {unknown} */ error) => failAsync(record, { error });
  const name = label(shownPath(record.location));
  awaitValue(record.instance.run(), Kind.module, name, 0, onFulfilled, onRejected);
}

/** @param {ModuleRecord} record @param {ModuleRecord} dependency It has just been visited. */
function dependOn(record, dependency) {
  const isInSameCycle = dependency.status === Status.evaluating;
  if (isInSameCycle) record.lowestIndex = Math.min(record.lowestIndex, dependency.lowestIndex);
  const awaited = isInSameCycle ? dependency : dependency.cycleRoot;
  if (awaited.failure) throw awaited.failure.error;
  if (awaited.asyncRank > 0) {
    record.pendingDependencies++;
    awaited.asyncParents.push(record);
  }
}

/** @param {ModuleRecord} record @param {Walk} walk */
function visit(record, walk) {
  if (record.failure) throw record.failure.error;
  if (record.status >= Status.evaluating) return;
  record.status = Status.evaluating;
  record.index = record.lowestIndex = walk.count++;
  walk.stack.push(record);
  for (const dependency of record.dependencies) {
    visit(dependency, walk);
    dependOn(record, dependency);
  }

  const isHeldUp = record.pendingDependencies > 0;
  if (isHeldUp || record.definition.hasTopLevelAwait) {
    record.asyncRank = ++lastAsyncRank;
    if (!isHeldUp) runAsync(record);
  } else {
    record.instance.run();
  }

  if (record.lowestIndex < record.index) return;
  for (const member of walk.stack.splice(walk.stack.lastIndexOf(record))) {
    member.status = member.asyncRank > 0 ? Status.evaluatingAsync : Status.evaluated;
    member.cycleRoot = record;
  }
}

/**
 * Evaluates a module once. `done` is called before this returns unless an await is in the way.
 * @param {ModuleRecord} record
 * @param {import('./record').Done} done
 */
function evaluate(record, done) {
  const root = record.cycleRoot;
  /** @type {Walk} */
  const walk = { stack: [], count: 0 };
  const failure = attempt(() => visit(root, walk));
  for (const unfinished of walk.stack) finish(unfinished, failure);
  if (root.status === Status.evaluated) done(root.failure);
  else root.waiters.push(done);
}

module.exports = { evaluate };
