'use strict';
// One table gives the keys, the help, and what the buttons do.

const { ask, showHelp } = require('./dialogs');
const { byId } = require('./dom');
const go = require('./navigation');
const { moveInPane, toggleZoom } = require('./panes/pane');
const { toggleBreakpoint } = require('./panes/source');

/** @typedef {import('./player').Player} Player */
/** @typedef {{ keys: string[], help: string, act: (player: Player) => void }} Binding */

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowRight: '→',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowUp: '↑',
  PageDown: 'PgDn',
  PageUp: 'PgUp',
  Escape: 'Esc',
  ' ': 'Space',
};

/** @param {Player} player */
function search(player) {
  ask('Search output and names', player.searchText, (text) => {
    player.searchText = text;
    go.byMatch(player, 1);
  });
}

/** @param {Player} player */
function askPlace(player) {
  ask('Go to a step, or to a time such as 20ms', '', (place) => go.toPlace(player, place));
}

/** @param {Player} player */
function backOut(player) {
  if (document.querySelector('.zoomed')) toggleZoom();
  else go.backOut(player);
}

/** @type {Binding[]} */
const bindings = [
  { keys: ['→', 'PgDn'], help: 'Next step', act: (player) => go.byStep(player, 1) },
  { keys: ['←', 'PgUp'], help: 'Previous step', act: (player) => go.byStep(player, -1) },
  { keys: ['↓'], help: 'Next callback', act: (player) => go.byCallback(player, 1) },
  { keys: ['↑'], help: 'Previous callback', act: (player) => go.byCallback(player, -1) },
  { keys: ['Space'], help: 'Play or pause', act: (player) => player.togglePlay() },
  { keys: ['+', '='], help: 'Faster', act: (player) => player.changeSpeed(1) },
  { keys: ['-'], help: 'Slower', act: (player) => player.changeSpeed(-1) },
  { keys: ['g', 'Home'], help: 'Start', act: (player) => player.go(player.run.first) },
  { keys: ['G', 'End'], help: 'End', act: (player) => player.go(player.limit) },
  { keys: ['o'], help: 'Next output', act: (player) => go.byOutput(player, 1) },
  { keys: ['f'], help: 'Next finding', act: (player) => go.byFinding(player, 1) },
  { keys: ['F'], help: 'Previous finding', act: (player) => go.byFinding(player, -1) },
  { keys: ['w'], help: 'Why this, why now?', act: (player) => player.toggleDrawer('why') },
  { keys: ['/'], help: 'Search output, names', act: search },
  { keys: ['n'], help: 'Next match', act: (player) => go.byMatch(player, 1) },
  { keys: ['N'], help: 'Previous match', act: (player) => go.byMatch(player, -1) },
  { keys: [':'], help: 'Go to a step or time', act: askPlace },
  { keys: ['j'], help: 'Down in the pane', act: () => moveInPane(1) },
  { keys: ['k'], help: 'Up in the pane', act: () => moveInPane(-1) },
  { keys: ['z'], help: 'Zoom the pane', act: () => toggleZoom() },
  { keys: ['t'], help: 'Timeline', act: () => toggleZoom('timeline') },
  { keys: ['v'], help: 'Variables', act: () => toggleZoom('variables') },
  { keys: ['p'], help: 'Promises', act: () => toggleZoom('promises') },
  { keys: ['l'], help: 'Choose a loop', act: () => byId('loop-choice').focus() },
  { keys: ['b'], help: 'Breakpoint on or off', act: (player) => toggleBreakpoint(player) },
  { keys: ['c'], help: 'Go on to a breakpoint', act: (player) => go.byBreakpoint(player, 1) },
  { keys: ['C'], help: 'Back to a breakpoint', act: (player) => go.byBreakpoint(player, -1) },
  { keys: ['s'], help: 'Step over a call', act: (player) => go.overCall(player, 1) },
  { keys: ['S'], help: 'Step back over one', act: (player) => go.overCall(player, -1) },
  { keys: ['u'], help: 'Step out of a call', act: (player) => go.outOfCall(player, 1) },
  { keys: ['U'], help: 'Back to before it', act: (player) => go.outOfCall(player, -1) },
  { keys: ['Esc'], help: 'Cancel, or go back', act: backOut },
];

/** Keys that press a button of the page. On a slide with no run, those of steps turn slides. */
const shortcuts = [
  { keys: [']'], withoutRun: ['→', 'PgDn'], help: 'Next slide', button: 'next-slide' },
  { keys: ['['], withoutRun: ['←', 'PgUp'], help: 'Previous slide', button: 'previous-slide' },
  { keys: ['?'], help: 'Help', button: 'open-help' },
];

/** Whether the key means something to the control that has the focus. @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  return (
    target.closest(
      key === ' ' ? 'dialog[open], select, button, summary' : 'dialog[open], select',
    ) !== null
  );
}

/** @param {() => Player | undefined} currentPlayer */
function listenForKeys(currentPlayer) {
  /** @param {string} key @returns {boolean} Whether it does anything. */
  function press(key) {
    const player = currentPlayer();
    const binding = bindings.find(({ keys }) => keys.includes(key));
    const shortcut = shortcuts.find(
      ({ keys, withoutRun }) => keys.includes(key) || (!player && withoutRun?.includes(key)),
    );
    if (player) binding?.act(player);
    if (shortcut) byId(shortcut.button).click();
    return Boolean((player && binding) || shortcut);
  }

  document.addEventListener('keydown', (event) => {
    // AltGr, which some keyboards need for [ and ], counts as Ctrl and Alt.
    const isCommand =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (!isCommand && !belongsToControl(event) && press(KEY_NAMES[event.key] ?? event.key)) {
      event.preventDefault();
    }
  });
  for (const control of document.querySelectorAll('button[data-key]')) {
    const key = control.getAttribute('data-key') ?? '';
    const { help } = /** @type {Binding} */ (bindings.find(({ keys }) => keys.includes(key)));
    control.setAttribute('title', `${help} (${key})`);
    control.setAttribute('aria-label', help);
    control.addEventListener('click', () => press(key));
  }
  byId('open-help').addEventListener('click', () => {
    showHelp([...bindings, ...shortcuts.filter(({ button }) => !byId(button).closest('[hidden]'))]);
  });
}

module.exports = { listenForKeys };
