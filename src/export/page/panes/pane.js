'use strict';
// What the panes share.

const { button, byId, fill, make } = require('../dom');

const SCROLL_PIXELS = 28;

/** @param {string} id */
function bodyOf(id) {
  return /** @type {HTMLElement} */ (byId(id).querySelector('.body'));
}

/**
 * @param {string} id
 * @param {Node[]} rows
 * @param {string} [whenEmpty]
 */
function fillPane(id, rows, whenEmpty = '') {
  fill(bodyOf(id), rows.length > 0 ? rows : [make('p', 'empty', whenEmpty)]);
}

/**
 * A label in the colour of its task.
 * @param {number} colour
 * @param {string} label
 */
function chip(colour, label) {
  return make('span', `chip colour-${colour}`, label);
}

/**
 * A row for a task, frame or job.
 * @param {Item} item
 * @param {'task' | 'job'} kind
 * @param {(id: number) => void} [choose]
 */
function itemRow({ id, colour, label, detail }, kind, choose) {
  const mark =
    choose && id >= 0
      ? button(`chip colour-${colour}`, () => choose(id), label)
      : chip(colour, label);
  if (id >= 0) mark.dataset.mover = `${kind} ${id}`;
  return make('div', 'row', label && mark, detail && make('span', 'detail', detail));
}

/**
 * Scrolls a pane to a row. scrollIntoView() would move a phone's whole page.
 * @param {string} id
 * @param {Element | null | undefined} row
 */
function keepInSight(id, row) {
  if (!row) return;
  const body = bodyOf(id);
  const { top, height } = row.getBoundingClientRect();
  const offset = top - body.getBoundingClientRect().top;
  if (offset < 0 || offset + height > body.clientHeight)
    body.scrollTop += offset - body.clientHeight / 3;
}

function focusedPane() {
  return document.activeElement?.closest('.pane') ?? byId('source');
}

/** A pane with a cursor takes the event, and any other scrolls. @param {number} rows */
function moveInPane(rows) {
  const body = bodyOf(focusedPane().id);
  body.focus();
  if (body.dispatchEvent(new CustomEvent('move', { detail: rows, cancelable: true }))) {
    body.scrollBy(0, rows * SCROLL_PIXELS);
  }
}

/** Gives one pane the room of all, or gives it back. @param {string} [id] */
function toggleZoom(id) {
  const zoomed = document.querySelector('.zoomed');
  const pane = id ? byId(id) : (zoomed ?? focusedPane());
  if (pane.hasAttribute('hidden')) return;
  if (pane !== zoomed) zoomed?.classList.remove('zoomed');
  pane.classList.toggle('zoomed');
  bodyOf(pane.id).focus();
}

/** Each pane is a named region that the keyboard can reach and scroll. */
function preparePanes() {
  for (const pane of document.querySelectorAll('.pane')) {
    const body = make('div', 'body');
    body.tabIndex = 0;
    body.setAttribute('role', 'region');
    body.setAttribute('aria-label', pane.querySelector('h2')?.textContent ?? '');
    pane.querySelector('header')?.append(make('span', 'total'));
    pane.append(body);
  }
}

module.exports = {
  bodyOf,
  chip,
  fillPane,
  itemRow,
  keepInSight,
  moveInPane,
  preparePanes,
  toggleZoom,
};
