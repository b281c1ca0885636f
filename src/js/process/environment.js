'use strict';
// process.env

/** @type {Record<string | symbol, string>} */
const variables = {};

for (const entry of /** @type {string[]} */ (binding('process').environment())) {
  const separator = entry.indexOf('=');
  variables[entry.slice(0, separator)] = entry.slice(separator + 1);
}

/** Whatever is stored becomes a string. */
const env = new Proxy(variables, {
  set(_, name, value) {
    variables[name] = `${value}`;
    return true;
  },
});

module.exports = { env, variables };
