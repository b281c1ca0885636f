'use strict';
// make bench: times the viewer on traces of every size. Arguments narrow it to some of them.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { buildFolder, executable, makeFolder } = require('../support/loopscope');

const program = (name) => fs.readFileSync(path.join(__dirname, 'programs', `${name}.js`), 'utf8');

const LONG_LINE = `// ${'words of a very long file '.repeat(3)}\n`;
const CASES = [
  { name: 'small', source: program('mixed'), count: 2 },
  { name: 'medium', source: program('mixed'), count: 2600 },
  { name: 'large', source: program('mixed'), count: 257_000 },
  { name: 'timers', source: program('many-timers'), count: 100_000 },
  {
    name: 'source',
    source: `${LONG_LINE.repeat(9.9e6 / LONG_LINE.length)}Date.now();\n`,
    count: 0,
  },
];

/** Below this many bytes, the speed of indexing is lost in that of opening. */
const BYTES_FOR_SPEED = 1e6;
const COLUMNS = [
  { key: 'firstFrame', title: 'first frame', unit: 'ms', most: 100 },
  { key: 'speed', title: 'indexing', unit: 'MB/s', least: 100 },
  { key: 'step', title: 'worst step', unit: 'ms', most: 16 },
  { key: 'jump', title: 'worst jump', unit: 'ms', most: 50 },
  { key: 'timeline', title: 'timeline', unit: 'ms', most: 16 },
  { key: 'resident', title: 'resident', unit: 'MB', most: 200 },
  { key: 'paused', title: 'paused CPU', unit: 'ms', most: 0 },
];

function printRow(name, events, cells) {
  console.log(
    name.padEnd(8) + events.padStart(11) + cells.map((cell) => cell.padStart(13)).join(''),
  );
}

function measure({ source, count }) {
  const cwd = makeFolder({ 'main.js': source });
  const trace = path.join(cwd, 'trace.json');
  const run = (command, ...args) => execFileSync(command, args, { cwd, maxBuffer: 1 << 28 });
  run(executable, 'run', 'main.js', '-o', trace, '--max-trace', '0', '--', `${count}`);
  const figures = JSON.parse(run(path.join(buildFolder, 'tests/bench/viewer'), executable, trace));
  const { size } = fs.statSync(trace);
  const events = parseInt(run('wc', '-l', trace)) - 2;
  fs.rmSync(trace);
  const speed = size < BYTES_FOR_SPEED ? undefined : size / 1000 / figures.indexing;
  return { ...figures, events, speed };
}

function cellOf(figures, { key, unit, least = 0, most = Infinity }) {
  const value = figures[key];
  if (value === undefined) return '';
  return `${value >= least && value <= most ? '' : '! '}${value.toFixed(1)} ${unit}`;
}

const names = process.argv.slice(2);
console.log('\nThe viewer. ! marks a target that is missed.');
printRow(
  'trace',
  'events',
  COLUMNS.map(({ title }) => title),
);
printRow(
  'target',
  '',
  COLUMNS.map(({ unit, least, most }) => `${least ?? most} ${unit}`),
);
for (const benchCase of CASES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const figures = measure(benchCase);
  const cells = COLUMNS.map((column) => cellOf(figures, column));
  printRow(benchCase.name, figures.events.toLocaleString('en-US'), cells);
}
