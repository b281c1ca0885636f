'use strict';
// The completions, in zsh and fish themselves.

const assert = require('node:assert');
const path = require('node:path');
const { test } = require('node:test');
const { buildFolder, loopscope, makeFolder } = require('../support/loopscope');
const { openTerminal } = require('../support/terminal');
const { tool } = require('../support/tools');

const files = { 'mine.js': '' };
const CASES = [
  ['expo', 'export'],
  ['export --to pe', 'export --to perfetto'],
  ['run --clock=r', 'run --clock=real'],
  ['explain --js', 'explain --json'],
  ['run --unti', 'run --unti'],
  ['run 2 -o min', 'run 2 -o mine.js'],
  ['run mine', 'run mine.js'],
  ['source 02', 'source 02-one-three-two'],
];

test('zsh completes commands, options, values, lessons and files', async (t) => {
  const functions = makeFolder({ _loopscope: loopscope(['--generate', 'zsh']).stdout });
  const terminal = await openTerminal(t, { files });
  await terminal.type(`PS1='zsh> ' zsh --no-rcs`);
  await terminal.type(`fpath+=(${functions}); autoload compinit; compinit -u; bindkey -e; clear`);
  await terminal.waitFor(/^zsh>\n*$/);
  for (const [typed, completed] of CASES) {
    await terminal.tmux('send-keys', '-l', `loopscope ${typed}\t%`);
    const screen = await terminal.waitFor(/%$/m);
    assert.strictEqual(screen.match(/^zsh> loopscope (.*?) ?%\n*$/)?.[1], completed, screen);
    await terminal.press('C-u');
    await terminal.waitFor(/^zsh>\n*$/);
  }
});

test('fish completes the same', () => {
  const options = { cwd: makeFolder(files), env: { HOME: makeFolder() } };
  for (const [typed, completed] of CASES) {
    const script = `source ${path.join(buildFolder, 'loopscope.fish')}; complete -C 'loopscope ${typed}'`;
    const [offer] = tool('fish', ['--no-config', '-c', script], options).split(/\s/);
    assert.strictEqual(offer ? typed.replace(/\S+$/, offer) : typed, completed);
  }
});
