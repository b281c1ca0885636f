'use strict';
// The web's streams.

const streams = require('web-streams-polyfill');
const { defineLazy } = require('../../support/lazy');
const { printAs } = require('../../web/interface');

printAs(streams.ReadableStream, ['locked']);
printAs(streams.WritableStream, ['locked']);
printAs(streams.TransformStream, ['readable', 'writable']);

const transforms = () => require('../../web/transforms');

/** @type {Record<string, any>} */
module.exports = defineLazy(
  { ...streams },
  {
    TextEncoderStream: () => transforms().TextEncoderStream,
    TextDecoderStream: () => transforms().TextDecoderStream,
    CompressionStream: () => transforms().CompressionStream,
    DecompressionStream: () => transforms().DecompressionStream,
  },
);
