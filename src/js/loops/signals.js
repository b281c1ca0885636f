'use strict';
// Signals between the processes of a run. None ever reaches a real process.

const { kind } = require('../core/settings');
const process = require('../node/process');
const { codedError, invalidArgType, unsupported } = require('../support/errors');
const { Endpoint, Topic } = require('./endpoint');

const native = binding('children');

/** @type {Record<string, number>} */
const NUMBERS = Object.assign(Object.create(null), binding('system').signalNumbers());
const UNCATCHABLE = ['SIGKILL', 'SIGSTOP'];
const STOPPING = ['SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU'];
const ERRNO = { ESRCH: -3, EINVAL: -22 };

/** A port for each signal that the program listens for. @type {Map<string, Endpoint>} */
const catchers = new Map();

/** @param {number} number */
const nameOf = (number) => Object.keys(NUMBERS).find((name) => NUMBERS[name] === number);

/** @param {string} syscall @param {keyof typeof ERRNO} code */
function systemError(syscall, code) {
  return Object.assign(new Error(`${syscall} ${code}`), { errno: ERRNO[code], code, syscall });
}

/** @param {string} name @param {Function} listener */
function startCatching(name, listener) {
  if (!(name in NUMBERS) || catchers.has(name) || kind === 'thread') return;
  if (UNCATCHABLE.includes(name)) throw systemError('uv_signal_start', 'EINVAL');
  const endpoint = Endpoint.open();
  catchers.set(name, endpoint);
  endpoint.listen(Topic.program, { waitsFor: name, callback: listener }, () =>
    process.emit(name, name, NUMBERS[name]),
  );
  native.catchSignal(NUMBERS[name], endpoint.id);
}

/** @param {string} name */
function stopCatching(name) {
  if (!catchers.has(name) || process.listenerCount(name) > 0) return;
  catchers.get(name)?.close();
  catchers.delete(name);
  native.catchSignal(NUMBERS[name], 0);
}

/** @param {any} signal A name or a number. */
function numberOf(signal = 'SIGTERM') {
  const name = typeof signal === 'number' ? nameOf(signal) : signal;
  if (signal !== 0 && !(name in NUMBERS)) {
    throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  }
  return NUMBERS[name] ?? 0;
}

/** Returns whether there is such a process. @param {number} pid @param {unknown} [signal] */
function sendSignal(pid, signal) {
  const number = numberOf(signal);
  const name = nameOf(number) ?? '';
  if (STOPPING.includes(name)) throw unsupported(`stopping a process with ${name}`);
  return native.kill(pid, number, name);
}

/** process.kill() @param {any} pid @param {unknown} [signal] */
function kill(pid, signal) {
  if (!Number.isInteger(Number(pid ?? NaN))) throw invalidArgType('pid', 'of type number', pid);
  if (!sendSignal(Number(pid), signal ?? undefined)) throw systemError('kill', 'ESRCH');
  return true;
}

/** process.abort(), which no listener can stop. */
function abort() {
  native.catchSignal(NUMBERS.SIGABRT, 0);
  kill(process.pid, 'SIGABRT');
}

module.exports = { abort, startCatching, stopCatching, sendSignal, kill, nameOf, numberOf };
