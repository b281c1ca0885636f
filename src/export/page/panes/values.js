'use strict';
// Variables, promises, and what has been printed.

const { make, toned } = require('../dom');
const { bodyOf, chip, fillPane } = require('./pane');

const MOST_CONSOLE_LINES = 200;
const STDERR = 2;

/** @typedef {import('../player').Player} Player */

/**
 * @param {unknown} isNew
 * @param {import('../dom').Child[]} children
 */
function valueRow(isNew, ...children) {
  return make('div', isNew ? 'value changed' : 'value', ...children);
}

/** @param {Sections['variables']} variable */
function variableRow({ isNew, name, value }) {
  if (!name) return make('p', 'empty', value);
  return valueRow(isNew, name, make('span', 'faint', ' = '), make('span', 'constant', value));
}

/** @param {Sections['promises']} promise */
function promiseRow({ tone, isNew, text, colour, waiter, detail }) {
  return valueRow(
    isNew,
    toned(tone, text),
    waiter && make('span', 'faint', ' → '),
    waiter && chip(colour, waiter),
    detail && ` ${detail}`,
  );
}

/** A step has only the lines that it wrote to, so the latest form of each is looked up. @param {Player} player */
function consoleRows({ run, step }) {
  const rows = [];
  let above = Infinity;
  let index = run.outputSteps.findLastIndex((printed) => printed <= step);

  for (; index >= 0 && rows.length < MOST_CONSOLE_LINES; index--) {
    const printed = run.outputSteps[index];
    for (const { line, fd, text } of run.rows('console', printed).reverse()) {
      if (line >= above) continue;
      above = line;
      rows.push(valueRow(printed === step, make('span', fd === STDERR ? 'stderr' : '', text)));
    }
  }
  if (rows.length > 0 && above > 0) rows.push(make('p', 'empty', `↑ ${above} more`));
  return rows.reverse();
}

/** @param {Player} player */
function drawValues(player) {
  fillPane('variables', player.rows('variables').map(variableRow), '(none)');
  fillPane('promises', player.rows('promises').map(promiseRow), '(none yet)');
  fillPane('console', consoleRows(player), '(nothing yet)');
  bodyOf('console').scrollTop = bodyOf('console').scrollHeight;
}

module.exports = { drawValues };
