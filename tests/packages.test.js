'use strict';
// The packages that need no installing.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { ofKind } = require('./support/events');
const { runSource } = require('./support/loopscope');
const { checkTrace } = require('./support/trace-checks');

const read = (name) => fs.readFileSync(path.join(__dirname, 'packages', name), 'utf8');
const ASK_BCRYPT = {
  'main.js': `console.log(Object.keys(require('bcrypt'))[0]);`,
  'main.mjs': `import bcrypt from 'bcrypt'; console.log(Object.keys(bcrypt)[0]);`,
};

test('an Express app answers as it does on Node, and only its own file is stepped through', () => {
  const run = runSource(read('express-app.js'), { files: { 'public/page.html': '<p>static</p>' } });
  assert.deepStrictEqual([run.stdout, run.status], [read('express-app.out'), 0], run.stderr);
  checkTrace(run.traceText);
  assert.strictEqual(ofKind(run.events, 'source').length, 1);
});

test('import gives what require gives', () => {
  const source = `
    import express, { Router } from 'express';
    import { hashSync } from 'bcrypt';
    import bodyParser from 'body-parser';
    import { createRequire } from 'module';
    const require = createRequire(import.meta.url);
    console.log(express === require('express'), Router === express.Router);
    console.log(hashSync === require('bcrypt').hashSync, bodyParser.json === express.json);`;
  assert.strictEqual(runSource(source, { name: 'main.mjs' }).stdout, 'true true\ntrue true\n');
});

test("the program's own copy wins, unless it is a native addon", () => {
  const own = { 'node_modules/bcrypt/index.js': 'exports.own = 1;' };
  const addon = { ...own, 'node_modules/bcrypt/binding.gyp': '{}' };
  for (const [name, source] of Object.entries(ASK_BCRYPT)) {
    assert.strictEqual(runSource(source, { name, files: own }).stdout, 'own\n');
    assert.strictEqual(runSource(source, { name, files: addon }).stdout, 'genSaltSync\n');
  }
});

test("bcrypt takes the package's trips through the pool, and its sync forms none", () => {
  const { events } = runSource(`
    const bcrypt = require('bcrypt');
    bcrypt.hash('a', 4).then((hash) => bcrypt.compare('a', hash));
    bcrypt.hashSync('a', 10);`);
  assert.deepStrictEqual(
    ofKind(events, 'work.queue').map((event) => event.name),
    ['randomBytes', 'bcrypt salt', 'bcrypt', 'bcrypt'],
  );
  assert.deepStrictEqual(
    ofKind(events, 'sync').map(({ name, start, t }) => [name, Math.round((t - start) / 1000)]),
    [['bcrypt.hashSync', 46]],
  );
});

test('salts follow --seed', () => {
  const salt = (seed) =>
    runSource(`console.log(require('bcrypt').genSaltSync())`, { args: ['--seed', seed] }).stdout;
  assert.strictEqual(salt('1'), salt('1'));
  assert.notStrictEqual(salt('1'), salt('2'));
});

test('a password with a NUL is refused, and not cut short', () => {
  const { stderr } = runSource(`require('bcrypt').hashSync('a\\0b', 4);`);
  assert.match(stderr, /does not support a NUL in a bcrypt password/);
});
