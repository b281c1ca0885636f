'use strict';
// The options of the run, from src/runtime/process.c.

/**
 * @typedef {object} Settings
 * @property {string} program The path as typed, or '-'.
 * @property {string} [text] The program, if it came from standard input.
 * @property {string} cwd
 * @property {string[]} arguments
 * @property {boolean} realClock
 * @property {number} seed
 * @property {number} cores
 * @property {number} pool 0 leaves it to UV_THREADPOOL_SIZE.
 * @property {number} sourceLimit
 * @property {number} pid
 * @property {number} loop Its id.
 * @property {string} [fromParent] JSON, from the loop that started this one.
 */

/** @type {Settings} */
module.exports = binding('process').settings();
