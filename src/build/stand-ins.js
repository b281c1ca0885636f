'use strict';
// readable-stream is Node's streams with polyfills for the parts of Node that they call. Where a
// file of it asks for one of those, the build gives it the embedded module that does that job.

/** Module ids by the specifier's end. */
const STAND_INS = Object.entries({
  '/shims/process': 'node/process',
  '/ours/errors': 'stream/library-errors',
  '/ours/util': 'stream/library-support',
  '/validators': 'stream/library-support',
  'abort-controller': 'web/abort',
  'string_decoder/': 'node/string_decoder',
});

/**
 * @param {string} requirer The id of the module that requires `specifier`.
 * @param {string} specifier
 * @returns {string | undefined} The id of the module to give it, if not the one that it names.
 */
function standInFor(requirer, specifier) {
  // debug does without this one, which is installed only because ESLint needs it.
  if (specifier === 'supports-color') return specifier;
  if (!requirer.startsWith('npm/readable-stream/')) return undefined;
  return STAND_INS.find(([end]) => specifier.endsWith(end))?.[1];
}

module.exports = { standInFor };
