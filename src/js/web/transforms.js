'use strict';
// The web's ready-made transforms: text and compression.

const { TransformStream } = require('web-streams-polyfill');
const { invalidArgValue } = require('../support/errors');
const { defineInterface } = require('./interface');
const { TextDecoder, TextEncoder } = require('./text');

const ENDS_IN_HIGH_SURROGATE = /[\ud800-\udbff]$/;

class Pair {
  #ends;

  /** @param {{ readable: unknown, writable: unknown }} ends */
  constructor(ends) {
    this.#ends = ends;
  }

  get readable() {
    return this.#ends.readable;
  }
  get writable() {
    return this.#ends.writable;
  }
}

/** Empty results are left out. @param {(chunk: any) => any} convert @param {() => any} finish */
function converting(convert, finish) {
  /** @param {any} controller @param {{ length: number }} result */
  const pass = (controller, result) => void (result.length > 0 && controller.enqueue(result));
  return new TransformStream({
    transform: (chunk, controller) => pass(controller, convert(chunk)),
    flush: (controller) => pass(controller, finish()),
  });
}

class TextEncoderStream extends Pair {
  constructor() {
    const encoder = new TextEncoder();
    let held = '';
    /** @param {unknown} chunk */
    function encode(chunk) {
      const text = `${held}${chunk}`;
      held = ENDS_IN_HIGH_SURROGATE.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - held.length));
    }
    super(converting(encode, () => encoder.encode(held)));
  }

  get encoding() {
    return 'utf-8';
  }
}

class TextDecoderStream extends Pair {
  #decoder;

  /** @param {ConstructorParameters<typeof TextDecoder>} parameters */
  constructor(...parameters) {
    const decoder = new TextDecoder(...parameters);
    const decode = (/** @type {unknown} */ chunk) => decoder.decode(chunk, { stream: true });
    super(converting(decode, () => decoder.decode()));
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }
  get fatal() {
    return this.#decoder.fatal;
  }
  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

/** zlib's classes that compress and that unpack each format. */
const CODECS = new Map([
  ['gzip', ['Gzip', 'Gunzip']],
  ['deflate', ['Deflate', 'Inflate']],
  ['deflate-raw', ['DeflateRaw', 'InflateRaw']],
]);

/** @param {string} format @param {0 | 1} direction */
function openCodec(format, direction) {
  const name = CODECS.get(format)?.[direction];
  if (!name) throw invalidArgValue('format', format);
  return require('../node/stream').Duplex.toWeb(new (require('../node/zlib')[name])());
}

class CompressionStream extends Pair {
  /** @param {string} format */
  constructor(format) {
    super(openCodec(format, 0));
  }
}

class DecompressionStream extends Pair {
  /** @param {string} format */
  constructor(format) {
    super(openCodec(format, 1));
  }
}

module.exports = { TextEncoderStream, TextDecoderStream, CompressionStream, DecompressionStream };
for (const Class of Object.values(module.exports)) defineInterface(Class);
