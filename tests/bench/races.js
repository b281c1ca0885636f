'use strict';
// make bench: times `explore` on each race, and looks among its outcomes for every order that the
// installed Node gives in 200 runs. With --save, those orders become the ones that the tests use.

const fs = require('node:fs');
const { countOnNode, explore, orderOf, programs, seenFile } = require('../support/races');
const { printRow } = require('./table');

const RUNS = 200;
const TWO_WAY_TARGET_MS = 500;

const seen = {};
printRow('race', 'explore', 'outcomes', 'on Node', 'target');
for (const program of programs) {
  const began = performance.now();
  const orders = explore([program]).outcomes.map(({ stdout }) => orderOf(stdout));
  const elapsed = performance.now() - began;
  seen[program] = countOnNode(program, RUNS);

  const missing = Object.keys(seen[program]).filter((order) => !orders.includes(order));
  const verdict = `${TWO_WAY_TARGET_MS} ms ${elapsed < TWO_WAY_TARGET_MS ? 'met' : 'MISSED'}`;
  printRow(
    program,
    `${elapsed.toFixed(0)} ms`,
    `${orders.length}`,
    `${Object.keys(seen[program]).length}`,
    orders.length === 2 ? verdict : '',
  );
  for (const order of missing) console.log(`  MISSING: ${order}`);
}
if (process.argv.includes('--save')) {
  fs.writeFileSync(seenFile, `${JSON.stringify(seen, null, 2)}\n`);
}
