'use strict';
// Tasks and jobs are seen to travel. A copy does the flying, since a pane would clip the real one.

const { byId } = require('./dom');

/** In the order of `enum mover`. */
const MOVERS = ['task', 'job'];
/** Where something new sets off from, by `enum spot`. */
const SPOTS = [
  undefined,
  '#source .current .number',
  '#stack .chip',
  '#waiting .chip',
  undefined,
  '#pool .chip',
];
const EASING = 'cubic-bezier(0.3, 0, 0.2, 1)';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @typedef {{ chips: Map<string, DOMRect>, spots: (DOMRect | undefined)[] }} Places */

function chips() {
  return [...byId('panes').querySelectorAll('[data-mover]')].filter(
    (chip) => chip.getClientRects().length > 0,
  );
}

/** @param {Element} chip */
function moverOf(chip) {
  return chip.getAttribute('data-mover') ?? '';
}

/** Ends all flights, and notes where everything is. @returns {Places} */
function notePlaces() {
  for (const flight of byId('flights').getAnimations({ subtree: true })) flight.finish();
  byId('flights').replaceChildren();
  return {
    chips: new Map(chips().map((chip) => [moverOf(chip), chip.getBoundingClientRect()])),
    spots: SPOTS.map((selector) =>
      selector ? document.querySelector(selector)?.getBoundingClientRect() : undefined,
    ),
  };
}

/**
 * @param {Element} chip
 * @param {DOMRect} from
 * @param {number} duration
 */
function fly(chip, from, duration) {
  const to = chip.getBoundingClientRect();
  /** @param {number} x @param {number} y */
  const at = (x, y) => ({ transform: `translate(${x}px, ${y}px)` });

  if (Math.abs(from.x - to.x) < 1) {
    if (from.y !== to.y)
      chip.animate([at(0, from.y - to.y), at(0, 0)], { duration, easing: EASING });
    return;
  }
  const copy = /** @type {HTMLElement} */ (chip.cloneNode(true));
  byId('flights').append(copy);
  chip.animate({ opacity: [0.2, 0.2] }, duration);
  copy.animate([at(from.x, from.y), at(to.x, to.y)], { duration, easing: EASING }).onfinish = () =>
    copy.remove();
}

/** @param {Sections['moves'][]} moves */
function origins(moves) {
  return new Map(moves.map(({ what, id, from }) => [`${MOVERS[what]} ${id}`, from]));
}

/** @param {Sections['moves'][]} moves */
function markArrivals(moves) {
  const arrivals = origins(moves);
  for (const chip of chips()) chip.classList.toggle('new', arrivals.has(moverOf(chip)));
}

/**
 * @param {Places} before
 * @param {Sections['moves'][]} moves They tell where what is new comes from.
 * @param {number} duration
 */
function glide(before, moves, duration) {
  if (reducedMotion.matches) return;
  const spots = origins(moves);
  for (const chip of chips()) {
    const from = before.chips.get(moverOf(chip)) ?? before.spots[spots.get(moverOf(chip)) ?? 0];
    if (from) fly(chip, from, duration);
  }
}

module.exports = { glide, markArrivals, notePlaces };
