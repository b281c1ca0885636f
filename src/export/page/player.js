'use strict';
// Where the reader is in a run, and what they have chosen to look at.

const { notify } = require('./dom');

const STEP_INTERVAL_MS = 800;
const SLOWEST = -2;
const FASTEST = 6;

/** @typedef {import('./run').Run} Run */
/** @typedef {(step: number) => unknown} StepTest */

class Player {
  speed = 0;
  isPlaying = false;
  /** @type {number | undefined} Steps keep to this loop. */
  chosenLoop;
  /** @type {Set<string>} As "source:line". */
  breakpoints = new Set();
  /** @type {'why' | 'findings' | undefined} */
  drawer;
  /** @type {Finding | undefined} */
  finding;
  /** @type {number[]} The steps from which answers were followed, for going back. */
  trail = [];
  searchText = '';
  /** @type {(lastStep: number) => void} */
  onChange = () => {};
  #timer = 0;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.step = run.first;
    /** The last step that may be seen. A question hides those that would answer it. */
    this.limit = run.last;
  }

  get hidesFuture() {
    return this.limit < this.run.last;
  }

  get interval() {
    return STEP_INTERVAL_MS / 2 ** this.speed;
  }

  /**
   * @template {keyof Sections} Name
   * @param {Name} name
   */
  rows(name) {
    return this.run.rows(name, this.step);
  }

  /** @param {number} step */
  #show(step) {
    const lastStep = this.step;
    this.step = Math.max(this.run.first, Math.min(step, this.limit));
    this.onChange(lastStep);
  }

  refresh() {
    this.#show(this.step);
  }

  /** @param {number} step */
  go(step) {
    this.stop();
    this.#show(step);
  }

  /** Goes to a step from which Esc comes back. @param {number} step */
  follow(step) {
    this.trail.push(this.step);
    this.go(step);
  }

  /**
   * @param {number} direction
   * @param {StepTest} test
   */
  find(direction, test = () => true) {
    const { run, chosenLoop } = this;
    for (
      let step = this.step + direction;
      step >= run.first && step <= this.limit;
      step += direction
    ) {
      if ((chosenLoop === undefined || run.outline(step).loop === chosenLoop) && test(step))
        return step;
    }
    return undefined;
  }

  /**
   * Goes to the nearest step that passes the test, or says that there is none.
   * @param {number} direction
   * @param {string} what
   * @param {StepTest} [test]
   */
  seek(direction, what, test) {
    const step = this.find(direction, test);
    this.go(step ?? this.step);
    if (step !== undefined) return;
    if (direction > 0 && this.hidesFuture) notify('Answer the question to see what comes next.');
    else notify(`No ${direction > 0 ? 'later' : 'earlier'} ${what}.`);
  }

  stop() {
    this.isPlaying = false;
    clearTimeout(this.#timer);
  }

  togglePlay() {
    if (this.isPlaying) this.go(this.step);
    else this.#play(this.find(1) ?? this.run.first);
  }

  /** @param {number} step */
  #play(step) {
    this.isPlaying = step < this.limit;
    this.#show(step);
    if (!this.isPlaying) return;
    this.#timer = setTimeout(() => {
      const next = this.find(1);
      if (next === undefined) this.go(this.step);
      else this.#play(next);
    }, this.interval);
  }

  /** @param {number} doublings */
  changeSpeed(doublings) {
    this.speed = Math.max(SLOWEST, Math.min(this.speed + doublings, FASTEST));
    this.refresh();
  }

  /** @param {Player['drawer']} drawer */
  toggleDrawer(drawer) {
    this.drawer = this.drawer === drawer ? undefined : drawer;
    this.trail = [];
    this.refresh();
  }
}

module.exports = { Player };
