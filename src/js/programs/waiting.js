'use strict';
// spawnSync and execFileSync: another program, for which the loop blocks.

const { numberOf } = require('../loops/signals');
const { Buffer } = require('../node/buffer');
const {
  USUAL_MAX_BUFFER,
  commandFailed,
  joinOutput,
  launch,
  passOn,
  readNews,
  startError,
} = require('./launch');

const native = binding('programs');

/** @param {string} file @param {unknown[]} args @param {any} options */
function spawnSync(file, args, options) {
  const { input, encoding, timeout = 0, maxBuffer = USUAL_MAX_BUFFER } = options;
  const killSignal = numberOf(options.killSignal);
  const bytes = Buffer.from(input ?? '');
  const { program, pid, argv, modes, endpoint } = launch(file, args, options, true);
  native.write(program, bytes);
  native.write(program, null);
  const limit = modes.includes('pipe', 1) ? maxBuffer : Infinity;
  const errno = native.wait(program, timeout, limit, killSignal) || Math.min(pid, 0);

  const chunks = modes.map((mode, fd) => (fd > 0 && mode === 'pipe' && pid > 0 ? [] : null));
  /** @type {any} */
  const result = errno ? { error: startError('spawnSync', argv, errno) } : {};
  Object.assign(result, { status: null, signal: null });
  for (let parcel; (parcel = endpoint.receive());) {
    const { fd, chunk, code, signal } = readNews(parcel);
    if (!fd) Object.assign(result, { status: code, signal });
    else if (chunk && chunks[fd]) /** @type {Uint8Array[]} */ (chunks[fd]).push(chunk);
    else if (chunk) passOn(fd, chunk);
  }
  endpoint.close();
  const output = chunks.map((each) => each && joinOutput(each, encoding));
  return { ...result, output, pid: Math.max(pid, 0), stdout: output[1], stderr: output[2] };
}

/** @param {string} file @param {unknown[]} args @param {any} options */
function execFileSync(file, args, options) {
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length) passOn(2, result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const error = result.error ?? commandFailed([file, ...args].join(' '), result.stderr);
  if (!result.stderr?.length) error.message = error.message.trimEnd();
  throw Object.assign(error, result);
}

module.exports = { spawnSync, execFileSync };
