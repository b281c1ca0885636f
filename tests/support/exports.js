'use strict';
// Makes exports, and the runs that the tests of every format share.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { loopscope, makeFolder, root, runFile, runSource } = require('./loopscope');

const LESSONS = {
  timer: '05-every-queue',
  pool: '15-fifth-job-waits',
  server: '18-four-slow-requests',
  cluster: '22-cluster-to-the-rescue',
  threads: '27-worker-threads',
};

const NASTY = '"q\\ </script> \x1b]0;title\x07\x1b[2J\x9b \0 \u2028 😀 漢 \ud800';
/** As a trace is read. */
const NASTY_READ = NASTY.replace('\0', '␀').replace('\ud800', '\ufffd');
const NASTY_PATH = 'a "b" \x1b[31m😀.js';
const NASTY_SOURCE = `// \x1b[2J 😀
const text = ${JSON.stringify(NASTY)};
const named = { ${JSON.stringify(NASTY)}(value) { console.log(value); } };
setTimeout(named[text], 1, text);
Promise.resolve(text).then(named[text]);
`;

const runs = new Map();

/** The run of a key of LESSONS, or of 'nasty'. */
function sampleRun(kind) {
  if (!runs.has(kind)) {
    const run =
      kind === 'nasty'
        ? runSource(NASTY_SOURCE, { name: NASTY_PATH })
        : runFile(`scenarios/${LESSONS[kind]}.js`, [], { cwd: root });
    assert.strictEqual(run.status, 0, run.stderr);
    runs.set(kind, run);
  }
  return runs.get(kind);
}

/** Exports a file. The result has the export's file and its text, which must be strict UTF-8. */
function exportFile(file, format, args = [], options = {}) {
  const out = path.join(makeFolder(), `out.${format}`);
  const result = loopscope(['export', file, '--to', format, '-o', out, ...args], options);
  assert.ok(fs.existsSync(out), result.stderr);
  const text = new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(out));
  assert.doesNotMatch(text, /(?!\n)\p{Cc}/u, 'a bare control character');
  return { ...result, file: out, text };
}

/** The same for the text of a trace. */
function exportTrace(text, format, args) {
  return exportFile('t.json', format, args, { cwd: makeFolder({ 't.json': `${text}` }) });
}

const SAMPLES = [...Object.keys(LESSONS), 'nasty'];

module.exports = { SAMPLES, NASTY_PATH, NASTY_READ, sampleRun, exportFile, exportTrace };
