'use strict';
// A slide's text.

const { make } = require('../dom');

/** In the order of `enum block_kind`. */
const TAGS = /** @type {const} */ (['p', 'h3', 'blockquote', 'pre']);
const EMPHASIS_STRONG = 1;
const EMPHASIS_CODE = 2;

/** @param {Block['spans'][number]} span */
function spanOf({ emphasis, text }) {
  const content = emphasis & EMPHASIS_CODE ? make('code', '', text) : text;
  return emphasis & EMPHASIS_STRONG ? make('strong', '', content) : content;
}

/** @param {Block} block */
function blockOf({ kind, depth, marker, spans }) {
  const element = make(
    TAGS[kind],
    'block',
    marker && make('span', 'marker', marker),
    ...spans.map(spanOf),
  );
  element.style.setProperty('--depth', String(depth));
  return element;
}

module.exports = { blockOf };
