'use strict';
// The bytes behind a Request or a Response. They become a ReadableStream only if the program asks
// for one, since that is slow to load.

const { Buffer } = require('../buffer/buffer');
const { bytesOf } = require('../buffer/encodings');
const { isAnyArrayBuffer } = require('../node/util/types');

/**
 * @typedef {object} Source
 * @property {() => Promise<Uint8Array | undefined>} next Gives undefined at the end.
 * @property {(reason: unknown) => unknown} [cancel]
 */

/** @param {Uint8Array | Blob} whole @returns {Source} */
function sourceOfWhole(whole) {
  let isTaken = false;
  return {
    async next() {
      if (isTaken) return undefined;
      isTaken = true;
      return whole instanceof Uint8Array ? whole : new Uint8Array(await whole.arrayBuffer());
    },
  };
}

/** @param {AsyncIterable<any>} iterable @returns {Source} */
function sourceOfIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  return {
    async next() {
      const { done, value } = await iterator.next();
      return done ? undefined : Buffer.from(value);
    },
    cancel: () => iterator.return?.(),
  };
}

/** @param {any} stream @returns {Source} */
function sourceOfStream(stream) {
  const reader = stream.getReader();
  return {
    async next() {
      const { done, value } = await reader.read();
      if (done || value instanceof Uint8Array) return value;
      throw new TypeError('Received non-Uint8Array chunk');
    },
    cancel: (reason) => reader.cancel(reason),
  };
}

/** @param {Source} source */
function streamOf(source) {
  const { ReadableStream } = require('stream/web');
  return new ReadableStream({
    type: 'bytes',
    /** @param {any} controller */
    async pull(controller) {
      let bytes = await source.next();
      while (bytes?.length === 0) bytes = await source.next();
      if (bytes) {
        // A copy, since the stream takes the memory away.
        controller.enqueue(new Uint8Array(bytes));
      } else {
        controller.close();
        controller.byobRequest?.respond(0);
      }
    },
    cancel: async (/** @type {unknown} */ reason) => void (await source.cancel?.(reason)),
  });
}

class Content {
  #source;
  #stream;
  #isTaken = false;

  /** @param {{ whole?: Uint8Array | Blob, source?: Source, stream?: any }} origin One of them. */
  constructor({ whole, source, stream }) {
    /** Content that is all there has a length, and can be sent again. */
    this.whole = whole;
    this.#source = whole ? sourceOfWhole(whole) : source;
    this.#stream = stream;
  }

  get length() {
    return this.whole instanceof Uint8Array ? this.whole.length : this.whole?.size;
  }

  get stream() {
    if (!this.#stream) {
      this.#stream = streamOf(/** @type {Source} */ (this.#source));
      if (this.#isTaken) this.#stream.getReader();
    }
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || Boolean(this.#stream?._disturbed);
  }

  get isUsable() {
    return !this.isUsed && !this.#stream?.locked;
  }

  /** Starts the one reading that there can be. */
  take() {
    this.#isTaken = true;
    return this.#stream ? sourceOfStream(this.#stream) : /** @type {Source} */ (this.#source);
  }

  /** Returns the same content under a new owner, and leaves this used. */
  transfer() {
    const source = this.take();
    return new Content(this.whole ? { whole: this.whole } : { source });
  }

  clone() {
    if (this.whole) return new Content({ whole: this.whole });
    const [kept, given] = this.stream.tee();
    this.#stream = kept;
    return new Content({ stream: given });
  }
}

/** @param {any} value @param {string} name */
const isA = (value, name) => value[Symbol.toStringTag] === name;

/** @param {unknown} text @param {string} type */
const textContent = (text, type) => ({
  content: new Content({ whole: Buffer.from(`${text}`) }),
  type: `${type};charset=UTF-8`,
});

/**
 * Reads what a program gave as a body.
 * @param {any} body
 * @returns {{ content: Content, type?: string }}
 */
function contentFrom(body) {
  if (ArrayBuffer.isView(body) || isAnyArrayBuffer(body)) {
    return { content: new Content({ whole: bytesOf(body).slice() }) };
  }
  if (isA(body, 'FormData')) return contentFrom(require('./form-encoding').encodeForm(body));
  if (isA(body, 'Blob') || isA(body, 'File')) {
    return { content: new Content({ whole: body }), type: body.type };
  }
  if (isA(body, 'URLSearchParams')) return textContent(body, 'application/x-www-form-urlencoded');
  if (isA(body, 'ReadableStream')) {
    const content = new Content({ stream: body });
    if (content.isUsable) return { content };
    throw new TypeError('Response body object should not be disturbed or locked');
  }
  if (body[Symbol.asyncIterator])
    return { content: new Content({ source: sourceOfIterable(body) }) };
  return textContent(body, 'text/plain');
}

module.exports = { Content, contentFrom };
