'use strict';
// Opens the run or the deck that follows in the file.

const { readAddress, writeAddress } = require('./address');
const { Deck } = require('./deck/deck');
const { prepareDialogs } = require('./dialogs');
const { byId, notify } = require('./dom');
const { listenForKeys } = require('./keys');
const { preparePanes } = require('./panes/pane');
const { Player } = require('./player');
const { openRun } = require('./run');
const { unpack } = require('./unpack');
const { showPlayer } = require('./view');

async function showRun() {
  const player = new Player(await openRun('run'));
  const goToAddress = () => player.go(readAddress().step ?? player.step);

  goToAddress();
  showPlayer(player, () => writeAddress({ step: player.step }));
  addEventListener('hashchange', goToAddress);
  listenForKeys(() => player);
  return player.run.facts.title;
}

async function showDeck() {
  /** @type {Slide[]} */
  const slides = (await unpack('deck')).header;
  const deck = new Deck(slides);

  await deck.goToAddress();
  addEventListener('hashchange', () => deck.goToAddress());
  listenForKeys(() => deck.player);
  return slides[0].title;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify('Copied a link to this step.');
  } catch {
    notify('The address bar has the link to this step.');
  }
}

async function main() {
  preparePanes();
  prepareDialogs();
  byId('switch-theme').addEventListener('click', switchTheme);
  byId('copy-link').addEventListener('click', copyLink);
  try {
    const title = await (document.getElementById('deck') ? showDeck() : showRun());
    byId('title').textContent = title;
    document.title = `${title} · loopscope`;
    byId('loading').hidden = true;
  } catch (error) {
    byId('loading').textContent =
      `This page cannot be opened: it may be cut short, or the browser too old (${error.message}).`;
  }
}

document.addEventListener('DOMContentLoaded', main);
