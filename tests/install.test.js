'use strict';
// make install and uninstall, and the texts that come with the executable.

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { buildFolder, loopscope, makeFolder, root } = require('./support/loopscope');
const { openTerminal } = require('./support/terminal');
const { listFiles, tool } = require('./support/tools');

const help = loopscope(['--help']).stdout;
const commands = help.match(/(?<=^ {2}loopscope )[a-z]+/gm);
const optionsIn = (text) => text.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm);
const built = (name) => path.join(buildFolder, name);

test('install puts everything under DESTDIR and PREFIX, and uninstall takes only that away', () => {
  const stage = makeFolder({ 'my opt/bin/other': '' });
  const settings = [`BUILD=${buildFolder}`, `DESTDIR=${stage}`, 'PREFIX=/my opt'];
  const make = (goal) => tool('make', ['--assume-old=all', goal, ...settings], { cwd: root });
  const prefix = path.join(stage, 'my opt');
  make('install');
  const files = listFiles(prefix);
  for (const file of [
    'share/man/man1/loopscope.1',
    'share/bash-completion/completions/loopscope',
    'share/zsh/site-functions/_loopscope',
    'share/fish/vendor_completions.d/loopscope.fish',
    'share/doc/loopscope/LICENSE',
    'share/doc/loopscope/NOTICES',
    'share/doc/loopscope/docs/trace-format.md',
  ]) {
    assert.ok(files.includes(file), `${file} is missing`);
  }
  assert.match(tool(path.join(prefix, 'bin/loopscope'), ['--version']), /^loopscope \d/);
  make('uninstall');
  assert.deepStrictEqual(listFiles(stage), ['my opt/bin/other']);
  assert.ok(!fs.existsSync(path.join(prefix, 'share/doc/loopscope')));
});

test('a missing package is named, and not installed', () => {
  const env = { ...process.env, PKG_CONFIG_LIBDIR: makeFolder(), PKG_CONFIG_PATH: '' };
  const options = { cwd: root, env, encoding: 'utf8' };
  const { status, stderr } = spawnSync('sh', ['src/build/packages.sh', 'check', 'build'], options);
  assert.strictEqual(status, 1);
  assert.match(stderr, /^Missing packages.* libuv1-dev .*libcjson-dev/);
});

test('each command has help that fits 80 columns, with its own options and no others', () => {
  for (const command of commands) {
    const { status, stdout } = loopscope([command, '--help']);
    assert.strictEqual(status, 0);
    assert.ok(stdout.startsWith(`Usage: loopscope ${command}`), stdout);
    assert.doesNotMatch(stdout, /.{81}/);
  }
  const optionsOf = (command) => optionsIn(loopscope([command, '-h']).stdout);
  assert.ok(optionsOf('export').includes('--to') && optionsOf('export').includes('--pool'));
  assert.ok(!optionsOf('run').includes('--to'));
  assert.deepStrictEqual(optionsOf('source'), ['--help']);
});

test('an option that a command does not take is refused', () => {
  for (const [args, message] of [
    [['run', '2', '--from', '0'], /--from belongs to 'loopscope export'\n/],
    [['source', '2', '--pool', '2'], /--pool does not apply to 'loopscope source'/],
    [['--generate', 'csh'], /--generate takes man, bash, zsh or fish, not 'csh'/],
  ]) {
    const { status, stdout, stderr } = loopscope(args);
    assert.deepStrictEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('the man page is sound, and has every command and option, the keys and the lessons', () => {
  const env = { ...process.env, LC_ALL: 'C.UTF-8', MANWIDTH: '80' };
  const args = ['--warnings=w', '--local-file', built('loopscope.man')];
  const { status, stdout, stderr } = spawnSync('man', args, { env, encoding: 'utf8' });
  assert.deepStrictEqual([status, stderr], [0, '']);
  for (const term of [...commands.map((name) => `loopscope ${name}`), ...optionsIn(help)]) {
    assert.match(stdout, new RegExp(`^ +(-\\w, )?${term}\\s`, 'm'));
  }
  assert.match(stdout, /Right PgDn\s+Next step/);
  assert.match(stdout, /\. >\s+Timeline: later/);
  assert.match(stdout, /15-fifth-job-waits\s+The fifth job waits/);
  assert.doesNotMatch(stdout, /@[A-Z_]+@/);
});

test('bash completes commands, options, values, lessons and files', async (t) => {
  const terminal = await openTerminal(t, { files: { 'my app.js': '' } });
  await terminal.type(`source ${built('loopscope.bash')}`);
  for (const [typed, completed] of [
    ['expo', 'export'],
    ['export --un', 'export --until'],
    ['export --to pe', 'export --to perfetto'],
    ['run --clock=r', 'run --clock=real'],
    ['run --un', 'run --un'],
    ['run --seed m', 'run --seed m'],
    ['run 2 -o m', 'run 2 -o my\\ app.js'],
    ['run my', 'run my\\ app.js'],
    ['fifth', 'fifth-job-waits'],
    ['source 02', 'source 02-one-three-two'],
    ['run 2 -- --po', 'run 2 -- --po'],
  ]) {
    await terminal.tmux('send-keys', '-l', `loopscope ${typed}\t#${typed.length}`);
    const screen = await terminal.waitFor(new RegExp(`#${typed.length}\n*$`));
    assert.strictEqual(screen.match(/loopscope (.*?) ?#\d+\n*$/)[1], completed);
    await terminal.press('C-u');
    await terminal.waitFor(/ready>\n*$/);
  }
});

test('--licenses has our licence, and the notice of llhttp and of every embedded package', () => {
  const { stdout } = loopscope(['--licenses']);
  assert.ok(stdout.startsWith(fs.readFileSync(path.join(root, 'LICENSE'), 'utf8')));
  assert.match(stdout, /^llhttp\n[^]*?Fedor Indutny[^]*?Permission is hereby granted/m);
  const embedded = fs.readFileSync(built('embedded.c'), 'utf8');
  const folders = new Set(
    embedded.match(/(?<=^ {4}\{"npm\/)([^"]*\/node_modules\/)?(@[^/]+\/)?[^/]+/gm),
  );
  assert.ok(folders.has('acorn'));
  for (const folder of folders) {
    const { name, version } = require(path.join(root, 'node_modules', folder, 'package.json'));
    assert.ok(stdout.includes(`\n${name} ${version}\n\n`), `${name} has no notice`);
  }
});
