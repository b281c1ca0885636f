'use strict';
// Draws a player's step.

const { byId, notify } = require('./dom');
const { drawDrawer } = require('./drawer');
const { glide, markArrivals, notePlaces } = require('./glide');
const { bodyOf, keepInSight } = require('./panes/pane');
const { drawSource, prepareSource } = require('./panes/source');
const { drawTasks } = require('./panes/tasks');
const { drawTimeline, prepareTimeline } = require('./panes/timeline');
const { drawTraffic, prepareTraffic } = require('./panes/traffic');
const { drawValues } = require('./panes/values');
const { drawStrips, prepareStrips } = require('./strips');

/** These scroll to what a step has changed. */
const FOLLOWING_PANES = ['variables', 'waiting', 'ready', 'promises', 'requests', 'pool', 'loops'];
const QUICK_FLIGHT_MS = 320;
const LONGEST_FLIGHT_MS = 600;

/** @typedef {import('./player').Player} Player */

/** A run has the panes that it needs, and they stay put. @param {RunFacts} facts */
function choosePanes(facts) {
  byId('variables').hidden = !facts.hasVariables;
  byId('promises').hidden = !facts.hasPromises;
  byId('pool').hidden = facts.poolThreads === 0;
  byId('requests').hidden = !facts.hasRequests;
  byId('loops').hidden = facts.loops.length < 2;
}

/** @param {Player} player */
function drawTotals(player) {
  const totals = new Map(player.rows('totals').map(({ pane, text }) => [pane, text]));
  for (const total of document.querySelectorAll('.pane .total')) {
    total.textContent = totals.get(total.closest('.pane')?.id ?? '') ?? '';
  }
}

/** @param {Player} player */
function draw(player) {
  // A button that had the focus may be gone, and the keyboard must keep its place.
  const region = document.activeElement?.closest('.body');

  notify('');
  drawStrips(player);
  drawDrawer(player);
  drawTasks(player);
  drawValues(player);
  drawTraffic(player);
  drawTimeline(player);
  drawTotals(player);
  drawSource(player);
  markArrivals(player.rows('moves'));
  for (const id of FOLLOWING_PANES) {
    bodyOf(id).scrollTop = 0;
    keepInSight(id, byId(id).querySelector('.new, .changed'));
  }
  if (region instanceof HTMLElement && !region.contains(document.activeElement)) region.focus();
}

/**
 * @param {Player} player
 * @param {number} lastStep
 */
function drawChange(player, lastStep) {
  const { run, step } = player;
  const before = notePlaces();
  const duration = player.isPlaying
    ? Math.min(player.interval * 0.6, LONGEST_FLIGHT_MS)
    : QUICK_FLIGHT_MS;

  draw(player);
  // Another loop has other tasks, though their ids may be the same.
  if (step !== lastStep && run.outline(step).loop === run.outline(lastStep).loop) {
    glide(before, step === lastStep + 1 ? player.rows('moves') : [], duration);
  }
}

/**
 * @param {Player} player
 * @param {() => void} onDrawn
 */
function showPlayer(player, onDrawn) {
  byId('player').hidden = false;
  choosePanes(player.run.facts);
  prepareStrips(player);
  prepareSource(player);
  prepareTraffic(player);
  prepareTimeline(player);
  player.onChange = (lastStep) => {
    drawChange(player, lastStep);
    onDrawn();
  };
  player.refresh();
}

module.exports = { showPlayer };
