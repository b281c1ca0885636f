'use strict';
// Runs the cmocka programs of tests/unit from the project's root.

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { buildFolder, root } = require('./support/loopscope');

const sources = fs.readdirSync(path.join(__dirname, 'unit')).filter((name) => name.endsWith('.c'));

for (const source of sources) {
  test(`unit/${source}`, () => {
    const program = path.join(buildFolder, 'tests/unit', path.basename(source, '.c'));
    const { status, stdout, stderr } = spawnSync(program, { cwd: root, encoding: 'utf8' });
    assert.strictEqual(status, 0, `${stdout}${stderr}`);
  });
}
