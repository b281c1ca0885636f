'use strict';
// make bench: runs one server on Node under ab, and on the virtual clock under --load, and prints
// how far the model is from reality. An argument scales the numbers of requests.

const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');
const { loadFigures } = require('../support/events');
const { runFile } = require('../support/loopscope');
const { printRow } = require('./table');

const SERVER = path.join(__dirname, 'programs/server.js');
const AT_A_TIME = 10;
const TOLERANCE = 0.15;
const scale = Number(process.argv[2] ?? 1);

// Each comparison is of a slow way and a fast one.
const BCRYPT = [
  { name: 'bcrypt sync', route: '/sync', count: 100 },
  { name: 'bcrypt async', route: '/async', count: 200 },
];
const COMPARISONS = [
  BCRYPT,
  [
    { name: '10 + 90 ms blocking', route: '/blocking', count: 40 },
    { name: '10 + 90 ms waiting', route: '/waiting', count: 500 },
  ],
  [
    { name: '1 cluster worker', route: '/cpu', count: 300, workers: 1 },
    { name: '2 cluster workers', route: '/cpu', count: 500, workers: 2 },
  ],
];

const scaled = (count) => Math.max(AT_A_TIME, Math.round(count * scale));

/** Waits until every worker has printed the port. */
async function portOf(server, listeners) {
  for await (const line of readline.createInterface(server.stdout)) {
    if (--listeners <= 0) return Number(line);
  }
  throw new Error('the server did not start on Node');
}

async function realRate({ route, count, workers = 0 }) {
  const server = spawn(process.execPath, [SERVER, workers], { stdio: ['ignore', 'pipe', 2] });
  const hasExited = once(server, 'exit');
  try {
    const url = `http://127.0.0.1:${await portOf(server, workers)}${route}`;
    const report = execFileSync('ab', ['-q', '-n', scaled(count), '-c', AT_A_TIME, url]);
    return Number(/Requests per second:\s*([\d.]+)/.exec(report)[1]);
  } finally {
    server.kill();
    await hasExited;
  }
}

function modelledRate({ route, count, workers = 0 }, cores) {
  const load = `GET ${route} n=${scaled(count)} c=${AT_A_TIME} at=100ms`;
  const run = runFile(SERVER, ['--cores', cores, '--load', load, '--', workers]);
  const [{ errors, perSecond }] = loadFigures(run.events);
  if (run.status !== 0 || errors.length > 0) throw new Error(`${load} failed:\n${run.stderr}`);
  return perSecond;
}

function printAgreement(name, modelled, real, unit) {
  const error = modelled / real - 1;
  printRow(
    name,
    modelled.toFixed(2) + unit,
    real.toFixed(2) + unit,
    `${(error * 100).toFixed(1)}%`,
    `${TOLERANCE * 100}% ${Math.abs(error) <= TOLERANCE ? 'met' : 'MISSED'}`,
  );
}

async function main() {
  const cores = os.availableParallelism();
  printRow(`--cores ${cores}`, 'model', 'Node under ab', 'difference', 'target');
  for (const ways of COMPARISONS) {
    const modelled = ways.map((way) => modelledRate(way, cores));
    const real = [await realRate(ways[0]), await realRate(ways[1])];
    ways.forEach(({ name }, index) => printAgreement(name, modelled[index], real[index], '/s'));
    printAgreement('  ratio', modelled[1] / modelled[0], real[1] / real[0], '');
  }
  console.log();
  printRow('bcrypt async / sync', 'model', 'expected', 'difference', 'target');
  for (const count of [2, 4]) {
    const [slow, fast] = BCRYPT.map((way) => modelledRate(way, count));
    printAgreement(`--cores ${count}`, fast / slow, count, '');
  }
}

main();
