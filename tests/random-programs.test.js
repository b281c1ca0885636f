'use strict';
// Random programs must print what the installed Node prints. For a longer search, set
// LOOPSCOPE_SEEDS to the number of programs of each module kind.

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { loopscope, makeFolder, node } = require('./support/loopscope');
const { writePrograms } = require('./support/random-programs');

const SEEDS = Number(process.env.LOOPSCOPE_SEEDS ?? 40);
const SEEDS_PER_FILE = 10;

/** Splits the output by program, so that a failure shows one seed. */
const byProgram = (stdout) => stdout.split(/^(?=seed )/m);

function compareWithNode(name, firstSeed) {
  for (let start = 0; start < SEEDS; start += SEEDS_PER_FILE) {
    const seeds = Array.from({ length: SEEDS_PER_FILE }, (_, index) => firstSeed + start + index);
    const cwd = makeFolder({ [name]: writePrograms(seeds, name.endsWith('.mjs')) });
    const expected = node([name], { cwd });
    const actual = loopscope(['run', name], { cwd });
    const outputs = byProgram(expected.stdout);
    assert.equal(outputs.length, seeds.length, expected.stderr);
    const actualOutputs = byProgram(actual.stdout);
    outputs.forEach((output, index) => assert.equal(actualOutputs[index], output));
    assert.equal(actual.status, expected.status, actual.stderr);
  }
}

test('random CommonJS programs print what Node prints', () => compareWithNode('main.js', 0));

test('random ES modules print what Node prints', () => compareWithNode('main.mjs', 1_000_000));
