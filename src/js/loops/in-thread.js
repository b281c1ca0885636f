'use strict';
// Makes a new loop a worker thread.

const process = require('../node/process');
const { defineLazy } = require('../support/lazy');
const { Endpoint, Topic, post } = require('./endpoint');
const { packJson, unpack } = require('./parcels');
const { ThreadOutput, inputFrom } = require('./pipes');
const state = require('./thread-state');

/** @typedef {import('./endpoint').Address} Address */

const FOR_MAIN_THREAD_ONLY = ['abort', 'chdir'];

let lifeline = 0;

/** @param {Address} stdout @param {Address} stderr */
function redirectOutput(stdout, stderr) {
  const outputs = [stdout, stderr].map((address) => new ThreadOutput(new Endpoint(address)));
  require('../process/output').write = (fd, chunk) => outputs[fd - 1].write(chunk);
  require('../core/lifecycle').status.beforeEnd = () => {
    for (const output of outputs) output.stopHoldingBack();
  };
}

/**
 * @param {{ ports: Record<string, Address>, lifeline: number, threadId: number }} welcome
 * @param {any} cargo
 */
function setUp(welcome, cargo) {
  const { messages, stdin, stdout, stderr } = welcome.ports;
  lifeline = welcome.lifeline;
  Object.assign(state, unpack(cargo).value, { threadId: welcome.threadId });
  state.parentPort = new (require('../web/message-channel').MessagePort)(new Endpoint(messages));
  redirectOutput(stdout, stderr);
  defineLazy(process, { stdin: () => inputFrom(stdin) });
  for (const name of FOR_MAIN_THREAD_ONLY) {
    process[name] = () => {
      const { codedError } = require('../support/errors');
      const message = `process.${name}() is not supported in workers`;
      throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
    };
  }
  post(lifeline, Topic.program, packJson(null), 'online');
}

/** @param {unknown} error */
function passErrorToParent(error) {
  const summary = require('../language/preview').preview(error);
  post(lifeline, Topic.internal, require('./thread-errors').packError(error), summary);
}

module.exports = { setUp, passErrorToParent };
