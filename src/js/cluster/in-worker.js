'use strict';
// The cluster module as a worker has it. Its servers get their connections through the primary.

const { channelOf } = require('../loops/ipc');
const { setAudience } = require('../loops/listeners');
const clusterHook = require('../net/cluster-hook');
const EventEmitter = require('../node/events');
const process = require('../node/process');
const { Worker } = require('./worker');

/** @typedef {import('../net/cluster-hook').Listening} Listening */
/** @typedef {import('../net/server-handle').Request} Request */

const channel = channelOf(process);
const worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: 'online' });

/** By key, with no handle until the primary has answered. @type {Map<string, { server: any, handle?: Listening }>} */
const listeners = new Map();

/** Workers share a port by its key. Their first listen(0) has one key, their second another. @param {Request} request */
function keyFor({ address, port }) {
  for (let index = 0; ; index++) {
    const key = `${address} ${port} ${index}`;
    if (!listeners.has(key)) return key;
  }
}

/** The place as a program sees it, in which "any address" is null. @param {Request} request */
function placeOf({ address, port }) {
  if (port < 0) return { addressType: -1, address, port };
  if (address === '::') return { addressType: 4, address: null, port };
  return { addressType: address.includes(':') ? 6 : 4, address, port };
}

/** @param {{ errno: number, code: string }} refusal @param {Request} request */
function bindError({ errno, code }, request) {
  const { address, port } = placeOf(request);
  const error = new Error(`bind ${code} ${address}${port > 0 ? `:${port}` : ''}`);
  return Object.assign(error, { errno, code, syscall: 'bind', address }, port > 0 && { port });
}

/** Stands in for a port that the primary accepts on. @param {string | object} address @returns {Listening} */
function standIn(address) {
  const nothing = () => {};
  return {
    onConnection: nothing,
    listener: () => undefined,
    watch: nothing,
    address: () => (typeof address === 'string' ? address : { ...address }),
    close: nothing,
    ref: nothing,
    unref: nothing,
  };
}

/** @param {string} key @param {any} answer @returns {Listening | undefined} */
function openHandle(key, answer) {
  const handle = answer.server
    ? require('../net/server-handle').ServerHandle.share(answer.server)
    : standIn(answer.address);
  if (!handle) return undefined;
  const close = handle.close.bind(handle);
  handle.close = () => {
    listeners.delete(key);
    channel.tell({ act: 'close', key }, 'a server has closed');
    close();
  };
  return handle;
}

/** @type {import('../net/cluster-hook').AskPrimary} */
function askPrimary(server, request, done) {
  const key = keyFor(request);
  listeners.set(key, { server });
  channel.ask({ act: 'listen', key, request }, 'listen for me', (answer) => {
    listeners.delete(key);
    if (answer?.errno) return done(bindError(answer, request));
    const handle = answer && openHandle(key, answer);
    if (!handle) return;
    listeners.set(key, { server, handle });
    server.once('listening', () => {
      const port = handle.address().port ?? request.port;
      worker.state = 'listening';
      channel.tell({ act: 'listening', ...placeOf({ ...request, port }) }, 'listening');
    });
    done(null, handle);
  });
}

/** Calls `done` when the servers have closed, which waits for their connections. @param {() => void} done */
function closeServers(done) {
  const open = [...listeners.values()].filter(({ handle }) => handle);
  let left = open.length;
  if (left === 0) done();
  for (const { server } of open) server.close(() => --left === 0 && done());
}

function closeChannel() {
  if (process.connected) process.disconnect();
}

/** So that the primary knows that this is on purpose. */
function takeLeave() {
  channel.ask({ act: 'leave' }, 'leaving', closeChannel);
}

/** What the primary may tell a worker. @type {Record<string, (message: any, answer: import('../loops/ipc').Answer) => void>} */
const ACTS = {
  connection({ key, connection }, answer) {
    const handle = listeners.get(key)?.handle;
    answer({ isAccepted: Boolean(handle) }, handle ? 'accepted' : 'refused');
    handle?.onConnection(connection);
  },
  disconnect() {
    worker.exitedAfterDisconnect = true;
    closeServers(closeChannel);
  },
};

/** @param {any} message @param {import('../loops/ipc').Answer} answer */
const obey = (message, answer) => ACTS[message.act](message, answer);

Object.assign(Worker.prototype, {
  disconnect() {
    if (worker.state === 'disconnecting' || worker.state === 'destroying') return worker;
    worker.state = 'disconnecting';
    worker.exitedAfterDisconnect = true;
    closeServers(takeLeave);
    return worker;
  },
  destroy() {
    if (worker.state === 'destroying') return;
    worker.exitedAfterDisconnect = true;
    if (!process.connected) process.exit(0);
    worker.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    takeLeave();
  },
});

// What this worker forks is no worker.
delete process.env.NODE_UNIQUE_ID;
clusterHook.askPrimary = askPrimary;
channel.onInternal = obey;
setAudience(process, [worker]);
process.once('disconnect', () => {
  worker.emit('disconnect');
  // The primary has gone, or has cut the channel.
  if (!worker.exitedAfterDisconnect) process.exit(0);
});
channel.tell({ act: 'online' }, 'online');

module.exports = Object.assign(new EventEmitter(), {
  isWorker: true,
  isMaster: false,
  isPrimary: false,
  worker,
  Worker,
});
