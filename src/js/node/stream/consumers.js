'use strict';
// Functions that read a stream, of any kind, to its end.

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} source */
async function blob(source) {
  const { Blob } = require('../../web/blob');
  const parts = [];
  for await (const part of source) parts.push(part);
  return new Blob(parts);
}

/** @param {Source} source */
async function arrayBuffer(source) {
  return (await blob(source)).arrayBuffer();
}

/** @param {Source} source */
async function buffer(source) {
  return require('../../buffer/buffer').Buffer.from(await arrayBuffer(source));
}

/** @param {Source} source */
async function text(source) {
  const decoder = new (require('../../web/text').TextDecoder)();
  let whole = '';
  for await (const part of source) {
    whole += typeof part === 'string' ? part : decoder.decode(part, { stream: true });
  }
  return whole + decoder.decode();
}

/** @param {Source} source */
async function json(source) {
  return JSON.parse(await text(source));
}

module.exports = { arrayBuffer, blob, buffer, text, json };
