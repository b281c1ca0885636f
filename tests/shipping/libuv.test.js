'use strict';
// A build against another libuv gives the traces of the usual build, LOOPSCOPE_USUAL.

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { executable, makeFolder, root, runFile } = require('../support/loopscope');
const { listSamples } = require('../support/samples');
const { tool } = require('../support/tools');

const usual = process.env.LOOPSCOPE_USUAL;
const lessons = fs.readdirSync(path.join(root, 'scenarios')).filter((name) => /\.m?js$/.test(name));

test('the two builds load different copies of libuv', () => {
  const libuvOf = (file) => fs.realpathSync(tool('ldd', [file]).match(/libuv\S* => (\S+)/)[1]);
  assert.notStrictEqual(libuvOf(executable), libuvOf(usual));
});

for (const { name, file = name } of [...listSamples(), ...lessons.map((name) => ({ name }))]) {
  test(`${name} gives the same trace on both`, () => {
    const cwd = makeFolder();
    const expected = path.join(makeFolder(), 'trace.json');
    spawnSync(usual, ['run', file, '-o', expected], { cwd, maxBuffer: 1 << 28 });
    const { traceText } = runFile(file, [], { cwd });
    assert.ok(traceText === fs.readFileSync(expected, 'utf8'), 'the traces differ');
  });
}
