'use strict';
// The web's streams.

const streams = require('web-streams-polyfill');
const { unsupported } = require('../../support/errors');
const { defineLazy } = require('../../support/lazy');
const { printAs } = require('../../web/interface');

printAs(streams.ReadableStream, ['locked']);
printAs(streams.WritableStream, ['locked']);
printAs(streams.TransformStream, ['readable', 'writable']);

// readable-stream asks for these parts of Node's own web streams, which have no counterpart here.
for (const [part, api] of [
  ['isClosedPromise', 'stream.finished'],
  ['controllerErrorFunction', 'stream.addAbortSignal'],
]) {
  for (const { prototype } of [streams.ReadableStream, streams.WritableStream]) {
    Object.defineProperty(prototype, Symbol.for(`nodejs.webstream.${part}`), {
      get() {
        throw unsupported(`${api} on a web stream`);
      },
    });
  }
}

const transforms = () => require('../../web/transforms');

module.exports = defineLazy(
  { ...streams },
  {
    TextEncoderStream: () => transforms().TextEncoderStream,
    TextDecoderStream: () => transforms().TextDecoderStream,
    CompressionStream: () => transforms().CompressionStream,
    DecompressionStream: () => transforms().DecompressionStream,
  },
);
