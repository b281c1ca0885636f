'use strict';
// Reads what html/pack.c writes.

const { byId } = require('./dom');

const MORE_FOLLOWS = 0x80;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

class Reader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get isAtEnd() {
    return this.#position >= this.#bytes.length;
  }

  /** Shifts would keep only 32 bits, and times have more. */
  number() {
    let number = 0;
    for (let scale = 1; ; scale *= MORE_FOLLOWS) {
      if (this.isAtEnd) throw new Error('its data ends too soon');
      const byte = this.#bytes[this.#position++];
      number += (byte % MORE_FOLLOWS) * scale;
      if (byte < MORE_FOLLOWS) return number;
    }
  }

  bytes() {
    const count = this.number();
    this.#position += count;
    return this.#bytes.subarray(this.#position - count, this.#position);
  }

  text() {
    return decoder.decode(this.bytes());
  }
}

/** Gives the header of the element `id`, and a reader of what follows it. @param {string} id */
async function unpack(id) {
  const packed = Uint8Array.from(atob(byId(id).textContent ?? ''), (byte) => byte.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
  const reader = new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
  return { header: JSON.parse(reader.text()), reader };
}

module.exports = { Reader, unpack };
