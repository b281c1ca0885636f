'use strict';
// Runs make and other tools apart from the make that started the tests.

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** Returns the stdout of a command that must succeed. `env` adds to the environment. */
function tool(command, args, { cwd, env } = {}) {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, MAKEFLAGS: '', MAKELEVEL: '', BUILD: undefined, TESTS: '', ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (error) throw error;
  assert.strictEqual(status, 0, `${command} ${args.join(' ')} failed:\n${stderr}`);
  return stdout;
}

/** The files in a folder and below it, by their paths from there. */
function listFiles(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return [entry.name];
    return listFiles(path.join(folder, entry.name)).map((file) => `${entry.name}/${file}`);
  });
}

module.exports = { tool, listFiles };
