'use strict';
// pipeline and finished, as promises.

// The library's parts need the helpers that this module puts on Stream.
require('../stream');
const { finished } = require('readable-stream/lib/internal/streams/end-of-stream');
const { pipelineImpl } = require('readable-stream/lib/internal/streams/pipeline');
const kinds = require('readable-stream/lib/internal/streams/utils');

/** @param {unknown} value */
function isOptions(value) {
  if (value === null || typeof value !== 'object') return false;
  return ![kinds.isNodeStream, kinds.isWebStream, kinds.isIterable].some((test) => test(value));
}

/** @param {any[]} stages The last may be options. */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const { signal, end } = isOptions(stages.at(-1)) ? stages.pop() : {};
    /** @type {(error: unknown, value: unknown) => void} */
    const settle = (error, value) => (error ? reject(error) : resolve(value));
    pipelineImpl(stages, settle, { signal, end });
  });
}

module.exports = { finished, pipeline };
