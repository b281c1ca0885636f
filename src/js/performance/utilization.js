'use strict';
// How the time since the loop's first turn divides between sleep and work.

const native = binding('clock');

const MILLISECOND = 1e6;

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/** @param {number} idle @param {number} active @returns {Utilization} */
const share = (idle, active) => ({ idle, active, utilization: active / (idle + active) });

/**
 * With one earlier reading, the share since then. With two, that between them.
 * @param {Utilization} [first] @param {Utilization} [second]
 */
function eventLoopUtilization(first, second) {
  const age = native.loopAge() / MILLISECOND;
  if (age < 0) return { idle: 0, active: 0, utilization: 0 };
  if (first && second) return share(first.idle - second.idle, first.active - second.active);
  const idle = native.asleep() / MILLISECOND;
  return share(idle - (first?.idle ?? 0), age - idle - (first?.active ?? 0));
}

module.exports = { eventLoopUtilization };
