'use strict';
// process.env

function readEnvironment() {
  /** @type {Record<string, string>} */
  const found = {};
  for (const entry of /** @type {string[]} */ (binding('process').environment())) {
    const separator = entry.indexOf('=');
    found[entry.slice(0, separator)] = entry.slice(separator + 1);
  }
  return found;
}

/** @type {Record<string | symbol, string>} */
const variables = require('../core/settings').environment ?? readEnvironment();

/** Whatever is stored becomes a string. */
const env = new Proxy(variables, {
  set(_, name, value) {
    variables[name] = `${value}`;
    return true;
  },
});

module.exports = { env, variables };
