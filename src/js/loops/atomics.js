'use strict';
// Atomics.wait, waitAsync and notify, across loops and on the run's clock.

const { isShared } = require('./shared-buffer');

const native = binding('shared_memory');

/** Returns a view of the one element. @param {any} array @param {unknown} index */
function cellOf(array, index) {
  if (!(array instanceof Int32Array || array instanceof BigInt64Array)) {
    const name = Object.prototype.toString.call(array);
    throw new TypeError(`${name} is not an int32 or BigInt64 typed array.`);
  }
  const at = Math.trunc(Number(index)) || 0;
  if (at < 0 || at >= array.length) throw new RangeError('Invalid atomic access index');
  return array.subarray(at, at + 1);
}

/** @param {any} array @param {unknown} index @param {any} value @param {unknown} timeout */
function readWait(array, index, value, timeout) {
  const cell = cellOf(array, index);
  if (!isShared(cell.buffer)) {
    throw new TypeError(`${Object.prototype.toString.call(array)} is not a shared typed array.`);
  }
  const expected = cell instanceof Int32Array ? Int32Array.of(value) : BigInt64Array.of(value);
  const milliseconds = Number(timeout);
  return {
    cell,
    expected,
    milliseconds: Number.isNaN(milliseconds) ? Infinity : Math.max(milliseconds, 0),
  };
}

/** @param {any} array @param {unknown} index @param {any} value @param {unknown} timeout */
function wait(array, index, value, timeout) {
  const { cell, expected, milliseconds } = readWait(array, index, value, timeout);
  return native.wait(cell, expected, milliseconds);
}

/**
 * As in Node, such a wait does not keep the process alive.
 * @param {any} array @param {unknown} index @param {any} value @param {unknown} timeout
 */
function waitAsync(array, index, value, timeout) {
  const { cell, expected, milliseconds } = readWait(array, index, value, timeout);
  if (milliseconds === 0) {
    return { async: false, value: cell[0] === expected[0] ? 'timed-out' : 'not-equal' };
  }
  const { Endpoint, Topic } = require('./endpoint');
  const endpoint = Endpoint.open();
  if (!native.waitAsync(cell, expected, milliseconds, endpoint.id)) {
    endpoint.close();
    return { async: false, value: 'not-equal' };
  }
  const outcome = new Promise((resolve) => {
    endpoint.listen(Topic.program, { waitsFor: 'Atomics.waitAsync' }, ({ text }) => {
      endpoint.close();
      resolve(text);
    });
  });
  return { async: true, value: outcome };
}

/** @param {any} array @param {unknown} index @param {unknown} count @returns {number} */
function notify(array, index, count) {
  return native.notify(cellOf(array, index), count === undefined ? Infinity : Number(count));
}

module.exports = { wait, waitAsync, notify };
