'use strict';
// The command line, and the care that `run` takes of files.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { printed } = require('./support/events');
const { loopscope, makeFolder, root, runSource } = require('./support/loopscope');

const HELLO = `console.log('hello');`;

test('--help and --version print to stdout', () => {
  assert.match(loopscope(['--version']).stdout, /^loopscope \d+\.\d+\.\d+\n$/);
  for (const flag of ['-h', '--help']) {
    const { status, stdout, stderr } = loopscope([flag]);
    assert.deepStrictEqual([status, stderr], [0, '']);
    assert.match(stdout, /loopscope run FILE/);
    assert.ok(stdout.split('\n').every((line) => line.length <= 80));
  }
});

test('docs/running.md shows the current --help', () => {
  const page = fs.readFileSync(path.join(root, 'docs/running.md'), 'utf8');
  assert.ok(page.includes(loopscope(['--help']).stdout));
});

test('bad usage exits with 2 and names the cause', () => {
  const cases = [
    [['run'], /no FILE/],
    [['run', 'a.js', '--fast'], /--fast/],
    [['run', 'a.js', '--pool', '0'], /--pool takes a whole number from 1 to 1024, not '0'/],
    [['run', 'a.js', '--for', '10'], /--for takes a time such as/],
    [['run', 'a.js', '--clock', 'wall'], /virtual or real/],
    [['run', 'a.js', 'extra'], /'extra'.*after --/],
    [['walk', 'a.js'], /no command 'walk'/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = loopscope(args);
    assert.deepStrictEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('a missing file is named', () => {
  const { status, stderr } = loopscope(['run', 'absent.js']);
  assert.deepStrictEqual(
    [status, stderr],
    [1, 'loopscope: absent.js: No such file or directory\n'],
  );
});

test('what follows -- goes to the program', () => {
  const args = ['--', '--pool', 'é 😀'];
  const { stdout } = runSource('console.log(process.argv.slice(2).join("|"))', { args });
  assert.strictEqual(stdout, '--pool|é 😀\n');
});

test('a program can come from standard input, and its trace go to stdout', () => {
  assert.strictEqual(loopscope(['run', '-'], { input: HELLO }).stdout, 'hello\n');
  const { stdout } = loopscope(['run', '-', '-o', '-'], { input: HELLO });
  assert.strictEqual(printed(JSON.parse(stdout).events), 'hello\n');
});

test('a BOM and CRLF change nothing', () => {
  const source = `// first\nsetTimeout(() => {\n  console.log(\`a\nb\`);\n});\n`;
  const story = (text) => runSource(text).events.filter((event) => event.e !== 'source');
  assert.deepStrictEqual(story(`\ufeff${source.replaceAll('\n', '\r\n')}`), story(source));
});

test('any bytes reach stdout as they are, and the trace as valid text', () => {
  const source = `process.stdout.write('\\0\\x1b"\\\\\\ud800');
    for (const byte of [0xe2, 0x82, 0xac, 0xff, 0x21]) process.stdout.write(Buffer.of(byte));`;
  const { stdout, events } = runSource(source, { encoding: 'latin1' });
  assert.strictEqual(stdout, '\0\x1b"\\\xef\xbf\xbd\xe2\x82\xac\xff!');
  assert.strictEqual(printed(events), '\0\x1b"\\\ufffd€\ufffd!');
});

test('the environment is hidden unless --allow-env is given', () => {
  const env = { ...process.env, SECRET: 'kept', UV_THREADPOOL_SIZE: '2' };
  const source = `console.log(process.env.SECRET, process.env.UV_THREADPOOL_SIZE)`;
  assert.strictEqual(runSource(source, { env }).stdout, 'undefined 2\n');
  assert.strictEqual(runSource(source, { env, args: ['--allow-env'] }).stdout, 'kept 2\n');
});

test('a trace is never written over the program or a file that it read', () => {
  const files = { 'main.js': `require('./part'); require('fs').readFileSync('data.txt');` };
  Object.assign(files, { 'part.js': HELLO, 'data.txt': 'data' });
  const cwd = makeFolder(files);
  fs.symlinkSync('main.js', path.join(cwd, 'link.js'));
  for (const target of ['main.js', 'link.js', 'part.js', 'data.txt']) {
    const { status, stderr } = loopscope(['run', 'main.js', '-o', target], { cwd });
    assert.strictEqual(status, 1);
    assert.match(stderr, /never written over/);
  }
  for (const [name, text] of Object.entries(files)) {
    assert.strictEqual(fs.readFileSync(path.join(cwd, name), 'utf8'), text);
  }
  assert.strictEqual(fs.readdirSync(cwd).length, 4);
});

test('a trace that cannot be written is an error that names it', () => {
  const cwd = makeFolder({ 'main.js': HELLO });
  for (const [target, cause] of [
    ['/dev/full', 'No space left on device'],
    ['absent/trace.json', 'No such file or directory'],
  ]) {
    const { status, stderr } = loopscope(['run', 'main.js', '-o', target], { cwd });
    assert.deepStrictEqual([status, stderr], [1, `loopscope: ${target}: ${cause}\n`]);
  }
});

test('a trace holds no path of the machine', () => {
  const files = { 'lib/part.js': `exports.fail = () => null.x;` };
  const cwd = makeFolder({ ...files, 'main.js': `setTimeout(require('./lib/part').fail);` });
  const { stdout } = loopscope(['run', path.join(cwd, 'main.js'), '-o', '-'], { cwd });
  assert.match(stdout, /lib\/part\.js:1/);
  assert.ok(!stdout.includes(cwd), stdout);
});
