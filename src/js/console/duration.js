'use strict';
// How console.timeEnd writes a length of time.

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** @param {number} milliseconds */
function describeDuration(milliseconds) {
  if (milliseconds < SECOND) return `${Number(milliseconds.toFixed(3))}ms`;
  const seconds = ((milliseconds % MINUTE) / SECOND).toFixed(3);
  if (milliseconds < MINUTE) return `${seconds}s`;
  const minutes = String(Math.floor((milliseconds % HOUR) / MINUTE));
  const paddedSeconds = seconds.padStart('ss.mmm'.length, '0');
  if (milliseconds < HOUR) return `${minutes}:${paddedSeconds} (m:ss.mmm)`;
  const hours = Math.floor(milliseconds / HOUR);
  return `${hours}:${minutes.padStart(2, '0')}:${paddedSeconds} (h:mm:ss.mmm)`;
}

module.exports = { describeDuration };
