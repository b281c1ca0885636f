'use strict';
// The programs in tests/races, and the orders that loopscope and the installed Node give for them.

const fs = require('node:fs');
const path = require('node:path');
const { loopscope, node, root } = require('./loopscope');

const folder = path.join(root, 'tests/races');
const seenFile = path.join(folder, 'seen-on-node.json');
const programs = fs.readdirSync(folder).filter((name) => /\.m?js$/.test(name));

/** "immediate timeout", for the two lines. */
const orderOf = (stdout) => stdout.trim().replaceAll('\n', ' ');

/** What `explore --json` prints, parsed. */
function explore(args, options = { cwd: folder }) {
  const { stdout, stderr, status } = loopscope(['explore', '--json', ...args], options);
  if (status !== 0) throw new Error(`explore ended with ${status}:\n${stderr}`);
  return JSON.parse(stdout);
}

/** How often each order comes in so many runs. */
function countOnNode(program, runs) {
  const counts = {};
  for (let run = 0; run < runs; run++) {
    const order = orderOf(node([program], { cwd: folder }).stdout);
    counts[order] = (counts[order] ?? 0) + 1;
  }
  return counts;
}

module.exports = { countOnNode, explore, folder, orderOf, programs, seenFile };
