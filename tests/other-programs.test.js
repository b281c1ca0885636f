'use strict';
// --allow-run, and child_process's functions that need it.

const assert = require('node:assert');
const { test } = require('node:test');
const { runSource } = require('./support/loopscope');
const { checkTrace } = require('./support/trace-checks');

function runAllowed(source) {
  const prelude = `const { exec, execFile, execSync, spawn, spawnSync } = require('child_process');`;
  const run = runSource(prelude + source, { args: ['--allow-run'] });
  assert.strictEqual(run.status, 0, run.stderr);
  checkTrace(run.traceText);
  return run.stdout.trimEnd().split('\n');
}

test('a spawned program takes input, gives output and ends', () => {
  const lines = runAllowed(`
    const child = spawn('sh', ['-c', 'tr a-z A-Z; exit 3']);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    child.on('spawn', () => console.log('spawn')).on('exit', (code) => console.log('exit', code));
    child.on('close', (code, signal) => console.log('close', code, signal, output));
    child.stdin.end('hello');`);
  assert.deepStrictEqual(lines, ['spawn', 'exit 3', 'close 3 null HELLO']);
});

test('a program may be missing, killed, or share the output', () => {
  const lines = runAllowed(`
    const closed = (child) => new Promise((resolve) => child.on('close', (...end) => resolve(end)));
    (async () => {
      const missing = spawn('no-such-program').on('error', (error) => console.log(error.message));
      console.log(...(await closed(missing)));
      console.log(...(await closed(spawn('sleep', ['60'], { timeout: 10 }))));
      console.log(...(await closed(spawn('echo', ['shared'], { stdio: 'inherit' }))));
    })();`);
  const expected = ['spawn no-such-program ENOENT', '-2 null', 'null SIGTERM', 'shared', '0 null'];
  assert.deepStrictEqual(lines, expected);
});

test('exec collects output, and reports failure', () => {
  const lines = runAllowed(`
    const run = require('util').promisify(exec);
    (async () => {
      console.log(await run('echo $WORD', { env: { WORD: 'hi' } }));
      await run('echo no >&2; exit 2').catch((error) => console.log(error.code, error.message.trim()));
      execFile('yes', { maxBuffer: 4 }, (error, stdout) => console.log(error.code, stdout.length));
    })();`);
  assert.deepStrictEqual(lines, [
    "{ stdout: 'hi\\n', stderr: '' }",
    '2 Command failed: echo no >&2; exit 2',
    'no',
    'ERR_CHILD_PROCESS_STDIO_MAXBUFFER 4',
  ]);
});

test('the synchronous forms block, and keep to their limits', () => {
  const lines = runAllowed(`
    process.nextTick(() => console.log('tick'));
    console.log(execSync('cat', { input: 'in', encoding: 'utf8' }));
    console.log(spawnSync('sleep', ['60'], { timeout: 10 }).error.code);
    console.log(spawnSync('yes').error.code, spawnSync('no-such-program').error.code);
    try { execSync('exit 4'); } catch (error) { console.log(error.status, error.message); }`);
  assert.deepStrictEqual(lines, [
    'in',
    'ETIMEDOUT',
    'ENOBUFS ENOENT',
    '4 Command failed: exit 4',
    'tick',
  ]);
});
