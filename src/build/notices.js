'use strict';
// The notices of the code that the executable holds, from each package's own licence file.

const fs = require('node:fs');
const path = require('node:path');

const RULE = '-'.repeat(80);
const LICENCE_NAME = /^(licen[cs]e|copying|notice)/i;
/** Up to the name of the innermost package. */
const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;

/** @param {string} title @param {string} text */
function section(title, text) {
  return `${RULE}\n${title}\n\n${text.replaceAll('\r\n', '\n').trim()}\n`;
}

/** @param {string} folder */
function packageNotice(folder) {
  const { name, version } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => LICENCE_NAME.test(file))
    .sort()
    .map((file) => fs.readFileSync(path.join(folder, file), 'utf8'));
  if (texts.length === 0) throw new Error(`${name} is embedded, but has no licence file`);
  return section(`${name} ${version}`, texts.join('\n'));
}

/**
 * A Debian copyright file also covers code that is not linked, such as a project's tests. Of such a
 * file this keeps the paragraphs that match `wanted`, and the licences that they name.
 * @param {string} name @param {string} file @param {RegExp} wanted
 */
function libraryNotice(name, file, wanted) {
  const text = fs.readFileSync(file, 'utf8');
  const paragraphs = text.split('\n\n');
  const own = paragraphs.filter((paragraph) => wanted.test(paragraph));
  const headings = own.map((paragraph) => `${paragraph.match(/^License: .*/m)}\n`);
  const terms = paragraphs.filter((paragraph) => headings.some((one) => paragraph.startsWith(one)));
  return section(name, terms.length > 0 ? [...own, ...terms].join('\n\n') : text);
}

/**
 * @param {string[]} files Every embedded file that belongs to an npm package.
 * @param {string | undefined} llhttpLicence The path of llhttp's licence, if the system has it.
 * @param {string | undefined} cmarkLicence The same for cmark.
 */
function composeNotices(files, llhttpLicence, cmarkLicence) {
  const folders = new Set(files.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = new Set([...folders].map(packageNotice));
  if (llhttpLicence) notices.add(libraryNotice('llhttp', llhttpLicence, /^Files: llhttp\//));
  if (cmarkLicence)
    notices.add(libraryNotice('cmark', cmarkLicence, /^Files:\s+(\*|src\/|data\/)/));
  const opening = 'loopscope includes the following software, each under its own licence.\n';
  return [opening, ...[...notices].sort()].join('\n');
}

module.exports = { composeNotices };
