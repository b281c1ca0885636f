'use strict';
// Node's streams, from the parts of readable-stream. All but the classes load on first use.

const { Buffer } = require('../buffer/buffer');
const { defineHidden } = require('../language/intrinsics');
const { defineLazy } = require('../support/lazy');
const { Stream } = require('readable-stream/lib/internal/streams/legacy');
const marks = require('readable-stream/lib/internal/streams/state');
const states = require('readable-stream/lib/internal/streams/utils');
const Readable = require('readable-stream/lib/internal/streams/readable');
const Writable = require('readable-stream/lib/internal/streams/writable');
const Duplex = require('readable-stream/lib/internal/streams/duplex');

const operators = () => require('readable-stream/lib/internal/streams/operators');

for (const name of ['asIndexedPairs', 'compose', 'drop', 'filter', 'flatMap', 'map', 'take']) {
  const { [name]: method } = {
    [name](/** @type {unknown[]} */ ...args) {
      return Readable.from(operators().streamReturningOperators[name].apply(this, args));
    },
  };
  defineHidden(Readable.prototype, name, method);
}

for (const name of ['every', 'find', 'forEach', 'reduce', 'some', 'toArray']) {
  const { [name]: method } = {
    [name](/** @type {unknown[]} */ ...args) {
      return operators().promiseReturningOperators[name].apply(this, args);
    },
  };
  defineHidden(Readable.prototype, name, method);
}

/** Has util.promisify give the function's twin in stream/promises. @param {any} target @param {'pipeline' | 'finished'} name */
function withPromiseForm(target, name) {
  return Object.defineProperty(target, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => require('./stream/promises')[name],
    enumerable: true,
  });
}

Object.assign(Stream, {
  isDestroyed: states.isDestroyed,
  isDisturbed: states.isDisturbed,
  isErrored: states.isErrored,
  isReadable: states.isReadable,
  isWritable: states.isWritable,
  Readable,
  Writable,
  Duplex,
  addAbortSignal: require('readable-stream/lib/internal/streams/add-abort-signal').addAbortSignal,
  finished: withPromiseForm(
    require('readable-stream/lib/internal/streams/end-of-stream'),
    'finished',
  ),
  destroy: require('readable-stream/lib/internal/streams/destroy').destroyer,
  setDefaultHighWaterMark: marks.setDefaultHighWaterMark,
  getDefaultHighWaterMark: marks.getDefaultHighWaterMark,
  Stream,
  // The library asks this whether a chunk is bytes, and Node 20 takes any view.
  _isUint8Array: ArrayBuffer.isView,
  _uint8ArrayToBuffer: (/** @type {ArrayBufferView} */ view) =>
    Buffer.from(view.buffer, view.byteOffset, view.byteLength),
});

defineLazy(Stream, {
  Transform: () => require('readable-stream/lib/internal/streams/transform'),
  PassThrough: () => require('readable-stream/lib/internal/streams/passthrough'),
  pipeline: () =>
    withPromiseForm(require('readable-stream/lib/internal/streams/pipeline').pipeline, 'pipeline'),
  compose: () => require('readable-stream/lib/internal/streams/compose'),
  promises: () => require('./stream/promises'),
});

module.exports = Stream;
