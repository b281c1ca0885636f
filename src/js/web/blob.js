'use strict';
// Blob: bytes that never change, read through promises.

const { Buffer } = require('../buffer/buffer');
const { bytesOf } = require('../buffer/encodings');
const { isAnyArrayBuffer } = require('../node/util/types');
const { invalidArgType } = require('../support/errors');
const { defineInterface, printAs } = require('./interface');
const { TextDecoder } = require('./text');

class Blob {
  #bytes;
  #type;
  #partCount;

  /** @param {any} sources @param {{ type?: unknown }} [options] */
  constructor(sources = [], options = {}) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw invalidArgType('sources', 'a sequence', sources);
    }
    const parts = Array.from(sources, Blob.#bytesOfSource);
    this.#bytes = Buffer.concat(parts);
    this.#partCount = parts.length;
    const type = `${options?.type ?? ''}`;
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase();
  }

  /** @param {any} source @returns {Uint8Array} */
  static #bytesOfSource(source) {
    if (source instanceof Blob) return source.#bytes;
    const isBinary = ArrayBuffer.isView(source) || isAnyArrayBuffer(source);
    return isBinary ? bytesOf(source) : Buffer.from(`${source}`);
  }

  get size() {
    return this.#bytes.length;
  }
  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  arrayBuffer() {
    const { buffer } = new Uint8Array(this.#bytes);
    let reading = Promise.resolve(buffer);
    // Node takes two microtasks a part, counting the one that runs the program's own handler.
    for (let step = 1; step < 2 * this.#partCount; step++) reading = reading.then();
    return reading;
  }
  bytes() {
    return this.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  }
  text() {
    return this.arrayBuffer().then((buffer) => new TextDecoder().decode(buffer));
  }
  stream() {
    const bytes = new Uint8Array(this.#bytes);
    return new (require('../node/stream/web').ReadableStream)({
      type: 'bytes',
      start(/** @type {any} */ controller) {
        if (bytes.length > 0) controller.enqueue(bytes);
        controller.close();
      },
    });
  }
}

defineInterface(Blob);
printAs(Blob, ['size', 'type']);

module.exports = { Blob };
