'use strict';
// Beside the panes: why this step's task runs when it does, or the run's findings.

const { button, byId, fill, make } = require('./dom');
const { showFinding, visibleFindings } = require('./navigation');

/** Of `enum why_role`. */
const WHY_HEADING = 0;
const WHY_LINK = 2;

/** @typedef {import('./player').Player} Player */

/** @param {Player} player */
function whyRows(player) {
  return player.rows('why').map(({ role, step, text }) => {
    if (role === WHY_HEADING) return make('h3', '', text);
    if (role !== WHY_LINK || step < player.run.first) return make('p', 'remark', text);
    return button(
      'link',
      () => player.follow(step),
      text,
      make('span', 'faint', ` step ${step + 1}`),
    );
  });
}

/** @param {Player} player */
function findingRows(player) {
  return visibleFindings(player).map((finding) =>
    make(
      'article',
      finding === player.finding && finding.step === player.step ? 'card shown' : 'card',
      button(
        'link',
        () => showFinding(player, finding),
        make('strong', '', finding.title),
        make('span', 'faint', ` step ${finding.step + 1}`),
      ),
      make('p', '', finding.message),
      make('p', 'remark', `Remedy: ${finding.remedy}`),
    ),
  );
}

/** @param {Player} player */
function drawDrawer(player) {
  const [subject] = player.rows('subject');
  const isWhy = player.drawer === 'why';

  byId('drawer').hidden = !player.drawer;
  if (!player.drawer) return;
  byId('drawer-title').textContent = isWhy
    ? `Why${subject ? `: ${subject.label}` : ''}`
    : 'Findings';
  byId('drawer-back').hidden = player.trail.length === 0;
  byId('drawer-close').onclick = () => player.toggleDrawer(player.drawer);
  fill(byId('drawer-body'), isWhy ? whyRows(player) : findingRows(player));
  byId('drawer').querySelector('.shown')?.scrollIntoView({ block: 'nearest' });
}

module.exports = { drawDrawer };
