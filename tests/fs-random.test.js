'use strict';
// Random file operations give the same results in the sandbox as the installed Node gets on disk.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { loopscope, makeFolder, node } = require('./support/loopscope');

const program = path.join(__dirname, 'support/random-file-operations.js');
const SEEDS = Number(process.env.LOOPSCOPE_SEEDS ?? 3);

function makeTree() {
  const folder = makeFolder({ 'a/a/a': 'deep', 'a/b': 'middle', 'b/c': 'beside', c: 'top' });
  fs.linkSync(path.join(folder, 'a/b'), path.join(folder, 'b/b'));
  fs.symlinkSync('a', path.join(folder, 'a/d'));
  return folder;
}

const contentsOf = (cwd) => node([program, '0', '0'], { cwd }).stdout;
const untouched = contentsOf(makeTree());

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`random file operations, seed ${seed}`, () => {
    const args = [String(seed), '1000'];
    const [real, layered, direct] = [makeTree(), makeTree(), makeTree()];
    const expected = node([program, ...args], { cwd: real });
    assert.equal(expected.status, 0, expected.stderr);

    const inLayer = loopscope(['run', program, '--', ...args], { cwd: layered });
    assert.deepEqual(inLayer.stdout.split('\n'), expected.stdout.split('\n'), inLayer.stderr);
    assert.equal(contentsOf(layered), untouched);

    const onDisk = loopscope(['run', program, '--allow-write', '--', ...args], { cwd: direct });
    assert.deepEqual(onDisk.stdout.split('\n'), expected.stdout.split('\n'), onDisk.stderr);
    assert.equal(contentsOf(direct), contentsOf(real));
  });
}
