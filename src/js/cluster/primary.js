'use strict';
// The cluster module as the primary has it.

const { nextTick } = require('../core/callbacks');
const { adoptError } = require('../language/errors');
const { launchChild } = require('../loops/child-process');
const { channelOf } = require('../loops/ipc');
const { noteListeners, setAudience } = require('../loops/listeners');
const EventEmitter = require('../node/events');
const process = require('../node/process');
const { Worker } = require('./worker');

const SCHED_NONE = 1;
const SCHED_RR = 2;

/** @type {any} */
const cluster = new EventEmitter();

/** By key. @type {Map<string, import('./ports').SharedPort>} */
const ports = new Map();
/** The callbacks of cluster.disconnect(). @type {Function[]} */
const whenAllGone = [];
/** As it was at the first setupPrimary(). @type {number | undefined} */
let policy;
let lastId = 0;

/** Emits on a worker and then on the cluster. @param {Worker} worker @param {string} event @param {unknown[]} values */
function announce(worker, event, ...values) {
  worker.emit(event, ...values);
  cluster.emit(event, worker, ...values);
}

/** @param {Worker} worker @param {string} key */
function leavePort(worker, key) {
  ports.get(key)?.remove(worker);
  if (ports.get(key)?.workers.size === 0) ports.delete(key);
}

/** @param {Worker} worker */
function leaveAllPorts(worker) {
  for (const key of ports.keys()) leavePort(worker, key);
}

/** @param {Worker} worker */
function forget(worker) {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length > 0) return;
  for (const callback of whenAllGone.splice(0)) callback();
}

/** @param {Worker} worker @param {any} message @param {Answer} answer */
function joinPort(worker, { key, request }, answer) {
  if (worker.exitedAfterDisconnect) return;
  const { RoundRobinPort, SharedPort } = require('./ports');
  let port = ports.get(key);
  try {
    port ??= policy === SCHED_RR ? new RoundRobinPort(request, key) : new SharedPort(request);
  } catch (failure) {
    const { errno, code } = /** @type {any} */ (adoptError(failure));
    return answer({ errno, code }, code);
  }
  ports.set(key, port);
  answer(port.describe(), 'the port is open');
  port.add(worker);
}

/** @typedef {import('../loops/ipc').Answer} Answer */

/** What a worker may tell the primary. @type {Record<string, (worker: Worker, message: any, answer: Answer) => void>} */
const ACTS = {
  online(worker) {
    worker.state = 'online';
    announce(worker, 'online');
  },
  listen: joinPort,
  listening(worker, { addressType, address, port }) {
    worker.state = 'listening';
    announce(worker, 'listening', { addressType, address, port, fd: undefined });
  },
  close: (worker, { key }) => leavePort(worker, key),
  leave(worker, _, answer) {
    worker.exitedAfterDisconnect = true;
    answer({}, 'you may go');
  },
};

/** A worker is forgotten once it has both ended and disconnected. @param {Worker} worker */
function follow(worker) {
  const child = worker.process;
  channelOf(child).onInternal = (message, answer) => ACTS[message.act](worker, message, answer);
  worker.on('message', (/** @type {unknown[]} */ ...values) =>
    cluster.emit('message', worker, ...values),
  );
  child.once('exit', (/** @type {unknown[]} */ ...status) => {
    leaveAllPorts(worker);
    if (!worker.isConnected()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    worker.state = 'dead';
    announce(worker, 'exit', ...status);
  });
  child.once('disconnect', () => {
    leaveAllPorts(worker);
    if (worker.isDead()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    worker.state = 'disconnected';
    announce(worker, 'disconnect');
  });
}

/** @param {object} [options] */
function setupPrimary(options) {
  const { argv, execArgv } = process;
  const defaults = { args: argv.slice(2), exec: argv[1], execArgv, silent: false };
  const settings = (cluster.settings = { ...defaults, ...cluster.settings, ...options });
  policy ??= cluster.schedulingPolicy;
  const emitSetup = () => cluster.emit('setup', settings);
  nextTick(emitSetup);
}

/** @param {object} [env] */
function fork(env) {
  setupPrimary();
  const { exec, args, ...settings } = cluster.settings;
  const id = ++lastId;
  const child = launchChild({
    kind: 'cluster',
    name: `worker ${id}`,
    modulePath: exec,
    args,
    options: { ...settings, env: { ...process.env, ...env, NODE_UNIQUE_ID: id } },
  });
  const worker = new Worker({ id, process: child });
  setAudience(child, [worker, cluster]);
  follow(worker);
  const emitFork = () => cluster.emit('fork', worker);
  nextTick(emitFork);
  cluster.workers[id] = worker;
  return worker;
}

/** @param {unknown} [callback] */
function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (workers.length === 0) nextTick(callback);
  else whenAllGone.push(callback);
}

Object.assign(Worker.prototype, {
  /** @this {Worker} */
  disconnect() {
    this.exitedAfterDisconnect = true;
    channelOf(this.process).tell({ act: 'disconnect' }, 'disconnect');
    leaveAllPorts(this);
    forget(this);
    return this;
  },
  /** @this {Worker} @param {unknown} [signal] */
  destroy(signal) {
    this.process.kill(signal || undefined);
  },
});

cluster.on('newListener', (/** @type {unknown} */ name, /** @type {Function} */ listener) => {
  for (const worker of Object.values(cluster.workers))
    noteListeners(worker.process, name, listener);
});

module.exports = Object.assign(cluster, {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});
