'use strict';
// node-inspect-extracted is published as one closed bundle: Node's formatter, and stand-ins for the
// parts of Node that it calls. Those cannot see promise states or proxies, cannot be replaced from
// outside, and take most of the time that loading takes. So the build keeps the formatter alone,
// unchanged, and src/js/inspect/formatter.js supplies the rest.

const acorn = require('acorn');

const bundleFile = require.resolve('node-inspect-extracted');
const FORMATTER_ID = 339;

/**
 * Returns a module whose export is the formatter's `(module, exports, require)` function.
 * @param {string} bundle
 */
function extractFormatter(bundle) {
  const label = `,${FORMATTER_ID}:`;
  if (!bundle.includes(label)) throw new Error(`${bundleFile} has no module ${FORMATTER_ID}`);
  const start = bundle.indexOf(label) + label.length;
  // What follows the label reads as a list of expressions, up to the colon of the next label.
  const list = acorn.parseExpressionAt(bundle, start, { ecmaVersion: 'latest' });
  const { end } = list.type === 'SequenceExpression' ? list.expressions[0] : list;
  return `'use strict';module.exports=${bundle.slice(start, end)}`;
}

module.exports = { bundleFile, extractFormatter };
