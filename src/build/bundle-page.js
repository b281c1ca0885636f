'use strict';
// Puts the styles and scripts of src/export/page inside its index.html: bundle-page.js OUTPUT

const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const folder = path.join(__dirname, '../export/page');

/** @param {string} name */
function read(name) {
  return fs.readFileSync(path.join(folder, name), 'utf8');
}

/** Indentation is a tenth of the page, and no literal there spans lines. @param {string} text */
function unindent(text) {
  return text.replace(/^ +/gm, '');
}

/**
 * Adds a module to `modules`, after those that it requires.
 * @param {string} name
 * @param {Map<string, string>} modules
 */
function addModule(name, modules) {
  if (modules.has(name)) return;
  const code = read(name).replace(/require\('(\.[^']+)'\)/g, (_, request) => {
    const required = path.posix.join(path.posix.dirname(name), `${request}.js`);
    addModule(required, modules);
    return `modules['${required}'].exports`;
  });
  modules.set(name, `((module) => {\n${code}})((modules['${name}'] = {}));\n`);
}

/** @param {string} entry */
function bundle(entry) {
  const modules = new Map();
  addModule(entry, modules);
  return `const modules = {};\n${[...modules.values()].join('')}`;
}

/** @type {Record<string, string[]>} */
const hashes = { script: [], style: [] };

/**
 * @param {'script' | 'style'} tag
 * @param {string} source
 */
function inline(tag, source) {
  const text = unindent(source);
  hashes[tag].push(`'sha256-${crypto.createHash('sha256').update(text).digest('base64')}'`);
  return `<${tag}>${text}</${tag}>`;
}

const page = unindent(read('index.html'))
  .replace(/<link rel="stylesheet" href="(.+?)" \/>/g, (_, name) => inline('style', read(name)))
  .replace(/<script src="(.+?)"><\/script>/g, (_, name) => inline('script', bundle(name)));

// Only this very code may run, nothing may be fetched, and no string may become markup.
const policy = [
  "default-src 'none'",
  `script-src ${hashes.script.join(' ')}`,
  `style-src ${hashes.style.join(' ')}`,
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

// The export adds its data to the body, whose end tags HTML does not need.
fs.writeFileSync(
  process.argv[2],
  page
    .replace('<!-- policy -->', `<meta http-equiv="Content-Security-Policy" content="${policy}" />`)
    .replace(/<\/body>\s*<\/html>\s*$/, ''),
);
