'use strict';
// What worker_threads knows of the thread that it runs in. in-thread.js fills it in for a Worker.

module.exports = {
  threadId: 0,
  /** @type {unknown} */
  workerData: null,
  /** @type {unknown} */
  parentPort: null,
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
};
