'use strict';
// loopscope compare on a real terminal. See screen.test.js for saved screens.

const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { openTerminal } = require('./support/terminal');

const files = {
  'wait.js': `const ms = Number(process.argv[2]);
    setTimeout(() => console.log('waited', ms), ms);
    while (ms === 0);`,
};

test('a sweep is whole at 80×24, and Enter opens the selected run', async (t) => {
  const terminal = await openTerminal(t, { files });
  await terminal.type('clear; loopscope compare wait.js --vary arg=8000,4000,2000,1000,500');
  await terminal.waitFor(/Enter open/);
  await terminal.press('Down', 'Down');
  await terminal.expectSaved('compare-sweep');
  for (const back of ['q', 'Escape']) {
    await terminal.press('Enter', 'G');
    await terminal.waitFor(/ended: exit code 0.*waited 2000.*q back/s);
    await terminal.press(back);
    await terminal.expectSaved('compare-sweep');
  }
  await terminal.press('?');
  await terminal.waitFor(/loop delay +The longest/);
  await terminal.press('q');
  await terminal.resize(20, 5);
  await terminal.waitFor(/Window too small/);
  await terminal.resize(80, 24);
  await terminal.expectSaved('compare-sweep');
  await terminal.press('q');
  await terminal.expectShell(0);
});

test('what does not fit goes on further pages, and a long table follows the selection', async (t) => {
  const terminal = await openTerminal(t, { files, rows: 20 });
  await terminal.type('clear; loopscope compare wait.js --vary arg=$(seq -s, 20)');
  await terminal.waitFor(/page 1\/3.*▶arg=1 .*←→ Timelines/s);
  await terminal.press('G', 'Right');
  assert.doesNotMatch(await terminal.waitFor(/run 20\/20.*Timelines.*▶arg=20 /s), /arg=1 /);
  await terminal.press('Tab');
  await terminal.waitFor(/page 3\/3.*duration by arg.*▶arg=20 +waited 20/s);
});

for (const key of ['Escape', 'C-c']) {
  test(`progress shows, and ${key} cancels and leaves nothing behind`, async (t) => {
    const terminal = await openTerminal(t, { files });
    await terminal.type('clear; loopscope compare wait.js --vary arg=5,0 --max-time 0');
    await terminal.waitFor(/arg=0 +running….*1 of 2 runs done +Esc cancel/s);
    await terminal.press(key);
    await terminal.expectShell(130);
    assert.deepStrictEqual(fs.readdirSync(terminal.temporaryFolder), []);
  });
}

test('through a pipe, progress goes to stderr and Ctrl-C cancels', async (t) => {
  const terminal = await openTerminal(t, { files });
  await terminal.type('clear; loopscope compare wait.js --vary arg=5,0 --max-time 0 >out');
  await terminal.waitFor(/1 of 2 runs done/);
  await terminal.press('C-c');
  await terminal.expectShell(130);
  assert.deepStrictEqual(fs.readdirSync(terminal.temporaryFolder), []);
});
