'use strict';
// make bench: times `compare` on the 500-users lesson, for which Node needs over 13 minutes.

const assert = require('node:assert');
const { loopscope } = require('../support/loopscope');
const { printRow } = require('./table');

const COMMAND = ['compare', 'five-hundred-users', '--vary', 'arg=1,2,10,100,500'];
const ROUNDS = 11;
const TARGET_MS = 1000;

function milliseconds() {
  const start = performance.now();
  const { stdout } = loopscope(COMMAND);
  const elapsed = performance.now() - start;
  const seconds = [...stdout.matchAll(/^arg=\d+ +(\d+) s /gm)].map((row) => Number(row[1]));
  assert.deepStrictEqual(seconds, [500, 250, 50, 5, 1]);
  return elapsed;
}

const median = Array.from({ length: ROUNDS }, milliseconds).sort((a, b) => a - b)[ROUNDS >> 1];
console.log();
printRow('compare', 'loopscope', 'its runs take', 'target');
printRow(
  '500 users, 5 sizes',
  `${median.toFixed(0)} ms`,
  '806 s',
  `${TARGET_MS} ms ${median < TARGET_MS ? 'met' : 'MISSED'}`,
);
