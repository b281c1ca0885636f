'use strict';
// child_process. A forked module runs as another loop of this run; no other program is started.

const { nextTick } = require('../core/callbacks');
const { ChildProcess, launchChild, pathOf } = require('../loops/child-process');
const errors = require('../support/errors');

let forkCount = 0;

/** @param {ChildProcess} child @param {number} timeout @param {unknown} killSignal */
function killAfter(child, timeout, killSignal) {
  const { clearTimeout, setTimeout } = require('../core/timers');
  const killChild = () => child.kill(killSignal);
  const timer = setTimeout(killChild, timeout);
  child.once('exit', () => clearTimeout(timer));
}

/** @param {ChildProcess} child @param {AbortSignal} signal @param {unknown} killSignal */
function killOnAbort(child, signal, killSignal) {
  function abortChild() {
    if (child.kill(killSignal)) child.emit('error', new errors.AbortError(signal.reason));
  }
  if (signal.aborted) return nextTick(abortChild);
  signal.addEventListener('abort', abortChild, { once: true });
  child.once('exit', () => signal.removeEventListener('abort', abortChild));
}

/** @param {unknown} location @param {any} [args] @param {any} [options] */
function fork(location, args, options) {
  const modulePath = pathOf(location, 'modulePath');
  if (args != null && !Array.isArray(args)) {
    if (typeof args !== 'object') throw errors.invalidArgType('args', 'an instance of Array', args);
    return fork(location, [], args);
  }
  if (options != null) errors.checkObject(options, 'options');
  const { timeout, signal, killSignal } = options ?? {};
  if (timeout != null) errors.checkInteger(timeout, 'timeout', 0);
  errors.checkSignal(signal, 'options.signal');

  const name = `child ${++forkCount}`;
  const child = launchChild({
    kind: 'fork',
    name,
    modulePath,
    args: args ?? [],
    options: options ?? {},
  });
  if (timeout > 0) killAfter(child, timeout, killSignal);
  if (signal) killOnAbort(child, signal, killSignal);
  return child;
}

/** @param {string} name */
const refusal = (name) => () => {
  throw errors.unsupported(`child_process.${name}: it starts no other programs`);
};

module.exports = {
  ChildProcess,
  exec: refusal('exec'),
  execFile: refusal('execFile'),
  execFileSync: refusal('execFileSync'),
  execSync: refusal('execSync'),
  fork,
  spawn: refusal('spawn'),
  spawnSync: refusal('spawnSync'),
};
