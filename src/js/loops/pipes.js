'use strict';
// Standard streams between loops. The reader of a thread's output answers each write, as in Node.

const { preview } = require('../language/preview');
const { Endpoint, Topic } = require('./endpoint');
const { packBytes, packJson, unpackBytes } = require('./parcels');

/** @param {Uint8Array} bytes */
const toBuffer = (bytes) => require('../node/buffer').Buffer.from(bytes.buffer);

/** @param {import('./parcels').Parcel} parcel @returns {string | Uint8Array} */
const chunkOf = (parcel) => (parcel.buffers?.length ? toBuffer(unpackBytes(parcel)) : parcel.text);

/** @param {Endpoint} endpoint @param {string | Uint8Array} chunk */
function sendChunk(endpoint, chunk) {
  const isText = typeof chunk === 'string';
  const summary = isText ? preview(chunk) : `${chunk.length} bytes`;
  endpoint.send(Topic.program, isText ? { text: chunk } : packBytes(chunk), summary);
}

/**
 * Hands over each chunk, and then null.
 * @param {Endpoint} endpoint
 * @param {string} waitsFor
 * @param {(chunk: string | Uint8Array | null) => void} take
 */
function readChunks(endpoint, waitsFor, take) {
  endpoint.listen(Topic.program, { waitsFor }, (parcel) => take(chunkOf(parcel)));
  endpoint.listen(Topic.end, { waitsFor: `the end of ${waitsFor}` }, () => {
    endpoint.close();
    take(null);
  });
}

/** @param {Endpoint} endpoint @param {string} waitsFor */
function readableFrom(endpoint, waitsFor) {
  const { Readable } = require('stream');
  const stream = new Readable({
    read() {},
    destroy(error, done) {
      endpoint.close();
      done(error);
    },
  });
  readChunks(endpoint, waitsFor, (chunk) => stream.push(chunk));
  return stream;
}

/**
 * Standard input, which keeps its loop alive unless it is paused. Without an address it is empty.
 * @param {import('./endpoint').Address | undefined} address
 */
function inputFrom(address) {
  if (!address) return require('stream').Readable.from([]);
  const endpoint = new Endpoint(address);
  const stream = readableFrom(endpoint, 'standard input');
  stream._read = () => (endpoint.keepsAlive = true);
  stream.on('resume', stream._read);
  stream.on('pause', () => (endpoint.keepsAlive = false));
  return stream;
}

/** @param {Endpoint} endpoint */
function writableTo(endpoint) {
  const { Writable } = require('stream');
  return new Writable({
    write(chunk, _, done) {
      sendChunk(endpoint, chunk);
      done();
    },
    destroy(error, done) {
      endpoint.close();
      done(error);
    },
  });
}

/** Tells a thread that its output has been taken. @param {Endpoint} endpoint */
function acknowledge(endpoint) {
  endpoint.send(Topic.internal, packJson(null));
}

/** A thread's stdout or stderr. What is written before the parent has answered is held back. */
class ThreadOutput {
  /** @type {(string | Uint8Array)[]} */
  #held = [];
  #unanswered = 0;
  #holdsBack = true;
  #endpoint;

  /** @param {Endpoint} endpoint */
  constructor(endpoint) {
    this.#endpoint = endpoint;
    endpoint.listen(Topic.internal, { waitsFor: 'the parent to take the output' }, () => {
      if (--this.#unanswered === 0) this.#flush();
    });
  }

  /** @param {string | Uint8Array} chunk */
  write(chunk) {
    const last = this.#held.length - 1;
    if (typeof chunk !== 'string') this.#held.push(new Uint8Array(chunk));
    else if (typeof this.#held[last] === 'string') this.#held[last] += chunk;
    else this.#held.push(chunk);
    if (this.#unanswered === 0 || !this.#holdsBack) this.#flush();
  }

  /** For a thread that is about to end. */
  stopHoldingBack() {
    this.#holdsBack = false;
    this.#flush();
  }

  #flush() {
    this.#unanswered += this.#held.length;
    for (const chunk of this.#held.splice(0)) sendChunk(this.#endpoint, chunk);
    this.#endpoint.keepsAlive = this.#unanswered > 0;
  }
}

module.exports = { readChunks, readableFrom, inputFrom, writableTo, acknowledge, ThreadOutput };
