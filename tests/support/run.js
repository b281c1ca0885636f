'use strict';
// Runs the test files named on the command line, or all of them, and ends with one line of totals.

const fs = require('node:fs');
const path = require('node:path');
const { run } = require('node:test');

const testsFolder = path.dirname(__dirname);
const named = process.argv.slice(2);
const all = fs.readdirSync(testsFolder).filter((name) => name.endsWith('.test.js'));
const files = named.length > 0 ? named : all.map((name) => path.join(testsFolder, name));

let passed = 0;
let failed = 0;

run({ files, concurrency: true })
  .on('test:pass', () => passed++)
  .on('test:fail', ({ name, details }) => {
    failed++;
    const error = details.error.cause ?? details.error;
    console.log(`FAIL ${name}\n${error.stack ?? error}\n`);
  })
  .on('test:stderr', ({ message }) => process.stderr.write(message))
  .on('end', () => {
    console.log(`${passed} passed, ${failed} failed`);
    process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
  })
  .resume();
