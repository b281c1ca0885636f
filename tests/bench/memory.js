'use strict';

const fs = require('node:fs');

/** The peak resident megabytes of a process, or 0 if it has ended. */
function peakMegabytes(pid) {
  try {
    const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(/VmHWM:\s*(\d+)/.exec(status)[1]) / 1024;
  } catch {
    return 0;
  }
}

module.exports = { peakMegabytes };
