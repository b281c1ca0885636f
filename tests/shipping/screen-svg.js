'use strict';
// Draws a styled capture of tmux as SVG. Lines and blocks are shapes, so that they join in any font.

const [CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN] = [10, 20, 15, 12];

// The picture brings its own background, so it reads on any page.
const STYLE = `svg { color: #1f2328; --paper: #ffffff }
@media (prefers-color-scheme: dark) { svg { color: #e6edf3; --paper: #0d1117 } g { filter: brightness(1.25) } }
text { font: 16px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace }
.paper { fill: var(--paper) }
.bold { font-weight: bold }`;

/** From the middle of a cell: left, right, up and down. */
const ARMS = { '─': 'lr', '│': 'ud', '┌': 'rd', '┐': 'ld', '└': 'ru', '┘': 'lu' };
const STROKES = {
  l: `h-${CELL_WIDTH / 2}`,
  r: `h${CELL_WIDTH / 2}`,
  u: `v-${CELL_HEIGHT / 2}`,
  d: `v${CELL_HEIGHT / 2}`,
};
const BARS = '▁▂▃▄▅▆▇█';
const BLOCK_HEIGHT = CELL_HEIGHT - 2;

/** One of xterm's colours from 16 up, which are all that the theme uses. */
function colourOf(number) {
  const level = (step) => (step === 0 ? 0 : 55 + 40 * step);
  const cube = [36, 6, 1].map((place) => level(Math.floor((number - 16) / place) % 6));
  const channels = number < 232 ? cube : Array(3).fill(8 + 10 * (number - 232));
  return `#${Buffer.from(channels).toString('hex')}`;
}

function applyEscape(style, parameters) {
  const next = { ...style };
  for (const [code, colour] of parameters.matchAll(/38;5;(\d+)|\d+/g)) {
    if (colour) next.colour = colourOf(Number(colour));
    else if (code === '0') Object.assign(next, { colour: '', bold: false, reverse: false });
    else if (code === '1') next.bold = true;
    else if (code === '7') next.reverse = true;
    else if (code === '39') next.colour = '';
    else if (code !== '49') throw new Error(`the picture cannot show the style ${code}`);
  }
  return next;
}

/** Splits a capture into runs of one style. Every character is taken to be one cell wide. */
function readRuns(screen) {
  const runs = [];
  let [style, column, row] = [{}, 0, 0];
  // eslint-disable-next-line no-control-regex
  for (const [text, parameters] of screen.matchAll(/\x1b\[([\d;]*)m|\n|[^\x1b\n]+/g)) {
    if (parameters !== undefined) style = applyEscape(style, parameters);
    else if (text === '\n') [column, row] = [0, row + 1];
    else {
      runs.push({ ...style, column, row, characters: [...text] });
      column += [...text].length;
    }
  }
  return runs;
}

function escapeText(text) {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function drawRun({ column, row, characters, colour, bold, reverse }) {
  const top = row * CELL_HEIGHT;
  const box = (x, height) => `M${x} ${top + CELL_HEIGHT - 1}v-${height}h${CELL_WIDTH}v${height}z`;
  const drawn = { lines: '', solid: '', shaded: '', text: '', places: [] };
  characters.forEach((character, index) => {
    const x = (column + index) * CELL_WIDTH;
    const middle = `M${x + CELL_WIDTH / 2} ${top + CELL_HEIGHT / 2}`;
    const eighths = BARS.indexOf(character) + 1;
    if (reverse) drawn.solid += box(x, BLOCK_HEIGHT);
    if (character in ARMS) for (const arm of ARMS[character]) drawn.lines += middle + STROKES[arm];
    else if (eighths > 0) drawn.solid += box(x, (eighths / 8) * BLOCK_HEIGHT);
    else if (character === '░') drawn.shaded += box(x, BLOCK_HEIGHT);
    else if (character !== ' ') {
      drawn.text += character;
      drawn.places.push(x);
    }
  });
  const classes = `${bold ? 'bold' : ''} ${reverse ? 'paper' : ''}`.trim();
  const parts = [
    drawn.lines && `<path stroke="currentColor" d="${drawn.lines}"/>`,
    drawn.solid && `<path d="${drawn.solid}"/>`,
    drawn.shaded && `<path opacity=".35" d="${drawn.shaded}"/>`,
    drawn.text &&
      `<text${classes && ` class="${classes}"`} x="${drawn.places.join(' ')}" y="${top + BASELINE}">${escapeText(drawn.text)}</text>`,
  ].join('');
  return parts && `<g${colour ? ` color="${colour}"` : ''} fill="currentColor">${parts}</g>\n`;
}

function screenToSvg(screen, title) {
  const runs = readRuns(screen);
  const columns = Math.max(...runs.map((run) => run.column + run.characters.length));
  const width = columns * CELL_WIDTH + 2 * MARGIN;
  const height = (runs.at(-1).row + 1) * CELL_HEIGHT + 2 * MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="-${MARGIN} -${MARGIN} ${width} ${height}" role="img">
<title>${escapeText(title)}</title>
<style>${STYLE}</style>
<rect class="paper" x="${0.5 - MARGIN}" y="${0.5 - MARGIN}" width="${width - 1}" height="${height - 1}" rx="8" stroke="#808080"/>
${runs.map(drawRun).join('')}</svg>
`;
}

module.exports = { screenToSvg };
