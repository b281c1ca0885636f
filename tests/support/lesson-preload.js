'use strict';
// Loaded into real Node ahead of a lesson, so that it is quick and needs no port.

const net = require('node:net');
const path = require('node:path');

const SPEED_UP = 1000;
const CLOCK_READ_MS = 0.01;

/** Timers keep their order but hardly wait, and the clock moves as if they had. */
function skipWaits() {
  const realSetTimeout = setTimeout;
  const realWait = Atomics.wait;
  let now = 0;
  Date.now = () => Math.floor((now += CLOCK_READ_MS));
  globalThis.setTimeout = (callback, delay, ...args) => {
    const due = now + delay;
    return realSetTimeout(() => {
      now = Math.max(now, due);
      callback(...args);
    }, delay / SPEED_UP);
  };
  Atomics.wait = (cells, index, value, delay) => realWait(cells, index, value, delay / SPEED_UP);
}

/** Each port becomes a socket of that name in `folder`. */
function replacePorts(folder) {
  const { listen } = net.Server.prototype;
  const { connect } = net;
  net.Server.prototype.listen = function (address, ...rest) {
    // A cluster's primary is given the socket that its worker asked for.
    const socket = address.path ? address : path.join(folder, `${address.port ?? address}`);
    return listen.call(this, socket, ...rest);
  };
  net.connect = (port) => connect(path.join(folder, `${port}`));
}

if (process.env.SKIP_WAITS) skipWaits();
replacePorts(process.env.SOCKET_FOLDER);
