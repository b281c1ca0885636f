'use strict';
// make bench: times the whole process of `loopscope run FILE -o TRACE` beside Node and Node's own
// tracer, interleaved, and prints the ratios of the medians. Arguments narrow it to some programs.

const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { executable, makeFolder } = require('../support/loopscope');
const { peakMegabytes } = require('./memory');
const { printRow } = require('./table');

const TRACER = ['--trace-event-categories', 'node.async_hooks,node.threadpoolwork'];

// `against` is the baseline, which runs `baselineProgram` if the program itself would take minutes.
const CASES = [
  { program: 'snippet', against: 'tracer', target: 0.5, rounds: 21 },
  { program: 'objects', against: 'tracer', target: 0.6, rounds: 21 },
  { program: 'awaits', against: 'tracer', target: 0.25, rounds: 5 },
  { program: 'immediates', against: 'tracer', target: 0.25, rounds: 5 },
  { program: 'file-reads', against: 'tracer', target: 0.5, rounds: 5 },
  { program: 'http-requests', against: 'tracer', target: 0.5, rounds: 5 },
  { program: 'blocking-loop', against: 'node', target: 2, rounds: 5 },
  { program: 'blocking-recursion', against: 'node', target: 2, rounds: 5 },
  { program: 'long-wait', against: 'tracer', baselineProgram: 'snippet', target: 1, rounds: 21 },
];

const cwd = makeFolder();
const traceFile = path.join(cwd, 'trace.json');
const fileOf = (program) => path.join(__dirname, 'programs', `${program}.js`);
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** hyperfine holds the stopwatch, since starting a process from Node takes milliseconds itself. */
function milliseconds(command, args) {
  const line = [command, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const options = ['--shell=none', '--runs=1', '--output=pipe', '--export-json=time.json'];
  const { status, stderr } = spawnSync('hyperfine', [...options, line], { cwd });
  if (status !== 0) throw new Error(`${line} failed:\n${stderr}`);
  const elapsed = JSON.parse(fs.readFileSync(path.join(cwd, 'time.json'))).results[0].mean * 1000;
  // Each tool then writes a new file, and neither pays for deleting the other's.
  for (const name of fs.readdirSync(cwd)) fs.rmSync(path.join(cwd, name));
  return elapsed;
}

function measure({ program, baselineProgram = program, against, rounds }) {
  const baselineArgs = [...(against === 'tracer' ? TRACER : []), fileOf(baselineProgram)];
  const ours = [];
  const baseline = [];
  for (let round = 0; round < rounds; round++) {
    baseline.push(milliseconds(process.execPath, baselineArgs));
    ours.push(milliseconds(executable, ['run', fileOf(program), '-o', traceFile]));
  }
  return { ours: median(ours), baseline: median(baseline) };
}

function printSpeeds(cases) {
  printRow('program', 'loopscope', 'baseline', 'ratio', 'target');
  for (const benchCase of cases) {
    const { program, against, target } = benchCase;
    const { ours, baseline } = measure(benchCase);
    const verdict = ours / baseline <= target ? 'met' : 'MISSED';
    printRow(
      program,
      `${ours.toFixed(1)} ms`,
      `${against} ${baseline.toFixed(1)} ms`,
      (ours / baseline).toFixed(2),
      `${target} ${verdict}`,
    );
  }
}

/** The peak resident megabytes of a process's child, or 0 if it has none just now. */
function peakOfChild(pid) {
  try {
    const child = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim();
    return peakMegabytes(Number(child));
  } catch {
    return 0;
  }
}

async function measureMemory(program, count) {
  const args = ['run', fileOf(program), '-o', traceFile, '--max-trace', '0', '--', count];
  const run = spawn(executable, args, { cwd, stdio: 'ignore' });
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, peakOfChild(run.pid))), 2);
  await new Promise((resolve) => run.on('exit', resolve));
  clearInterval(sampler);
  const megabytes = fs.statSync(traceFile).size / 1e6;
  fs.rmSync(traceFile);
  printRow(`${program} ${count}`, `${megabytes.toFixed(0)} MB`, `${peak.toFixed(0)} MB`);
}

async function main(names) {
  console.log(`${os.cpus().length} x ${os.cpus()[0].model}, Node ${process.version}\n`);
  printSpeeds(CASES.filter(({ program }) => names.length === 0 || names.includes(program)));
  if (names.length > 0) return;
  console.log();
  printRow('program', 'trace', 'peak memory');
  for (const program of ['awaits', 'immediates']) {
    for (const count of ['200000', '2000000']) await measureMemory(program, count);
  }
  for (const count of ['20000', '100000']) await measureMemory('http-requests', count);
}

main(process.argv.slice(2));
