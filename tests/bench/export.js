'use strict';
// make bench: how long an export takes for each million events, and its peak memory.

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { executable, loopscope, makeFolder } = require('../support/loopscope');
const { peakMegabytes } = require('./memory');
const { printRow } = require('./table');

const TARGET_SECONDS = 2;
const FORMATS = ['perfetto', 'speedscope', 'cast'];
// About a million events each, and then three times as many.
const CASES = [
  ['awaits', 85000],
  ['immediates', 125000],
  ['immediates', 375000],
  ['http-requests', 20000],
];

const cwd = makeFolder();

function countLines(file) {
  const bytes = fs.readFileSync(file);
  let count = 0;
  for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf('\n', at + 1)) count++;
  return count;
}

async function measure(format) {
  const start = performance.now();
  const child = spawn(executable, ['export', 'trace.json', '--to', format, '-o', 'out'], { cwd });
  let megabytes = 0;
  const sampler = setInterval(
    () => (megabytes = Math.max(megabytes, peakMegabytes(child.pid))),
    10,
  );
  const [status] = await once(child, 'exit');
  const seconds = (performance.now() - start) / 1000;
  clearInterval(sampler);
  if (status !== 0) throw new Error(`the export to ${format} failed`);
  fs.rmSync(path.join(cwd, 'out'));
  return { seconds, megabytes };
}

async function main() {
  console.log();
  printRow('program', 'events', 'format', 'a million take', 'peak memory', 'target');
  for (const [program, count] of CASES) {
    const file = path.join(__dirname, 'programs', `${program}.js`);
    loopscope(['run', file, '-o', 'trace.json', '--', count], { cwd });
    const millions = countLines(path.join(cwd, 'trace.json')) / 1e6;
    for (const format of FORMATS) {
      const { seconds, megabytes } = await measure(format);
      const verdict = seconds / millions <= TARGET_SECONDS ? 'met' : 'MISSED';
      printRow(
        program,
        `${millions.toFixed(2)} million`,
        format,
        `${(seconds / millions).toFixed(2)} s`,
        `${megabytes.toFixed(0)} MB`,
        format === 'perfetto' ? `${TARGET_SECONDS} s ${verdict}` : '',
      );
    }
  }
}

main();
