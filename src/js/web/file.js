'use strict';
// File: a Blob with a name.

const { Blob } = require('./blob');
const { defineInterface, printAs, requireArguments } = require('./interface');

class File extends Blob {
  #name;
  #lastModified;

  /** @param {unknown} parts @param {unknown} name @param {any} [options] */
  constructor(parts, name, options = {}) {
    requireArguments(arguments.length, 'fileBits', 'fileName');
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = Number(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }
  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(File);
printAs(File, ['size', 'type', 'name', 'lastModified']);

module.exports = { File };
