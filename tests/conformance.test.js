'use strict';
// Every sample program prints what Node 20 prints and exits as it does, in a sound trace that
// is the same byte for byte on a second run. KIND=timers narrows it to the folders of that name.

const assert = require('node:assert');
const { test } = require('node:test');
const { printed } = require('./support/events');
const { makeFolder, runFile } = require('./support/loopscope');
const { checkReplay } = require('./support/replay-checks');
const { listSamples } = require('./support/samples');
const { checkTrace } = require('./support/trace-checks');

for (const { name, file, stdout, status } of listSamples()) {
  test(name, () => {
    // One folder for both runs, since a program's variables may hold its path.
    const cwd = makeFolder();
    const run = runFile(file, [], { cwd });
    assert.strictEqual(
      run.stdout,
      stdout,
      run.stdout === stdout ? undefined : describe(run, stdout),
    );
    assert.strictEqual(run.status, status, run.stderr);
    assert.strictEqual(printed(run.events), stdout);
    assert.strictEqual(run.events.findLast(({ e, loop }) => e === 'exit' && !loop).code, status);
    checkTrace(run.traceText);
    checkReplay(run.traceFile);
    const again = runFile(file, [], { cwd });
    assert.ok(again.traceText === run.traceText, 'a second run gave another trace');
  });
}

function describe(run, expected) {
  const [actualLines, expectedLines] = [run.stdout.split('\n'), expected.split('\n')];
  const index = expectedLines.findIndex((line, at) => line !== actualLines[at]);
  const at = index < 0 ? expectedLines.length : index;
  return `line ${at + 1}\n  expected: ${expectedLines[at]}\n  printed:  ${actualLines[at]}\n${run.stderr}`;
}
