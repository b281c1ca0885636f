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
 * Debian 12 builds llhttp with other projects, and gives them one copyright file. Of such a file
 * this keeps the paragraph about llhttp, and the licence that it names.
 * @param {string} file
 */
function llhttpNotice(file) {
  const text = fs.readFileSync(file, 'utf8');
  const paragraphs = text.split('\n\n');
  const own = paragraphs.find((paragraph) => paragraph.startsWith('Files: llhttp/'));
  const heading = own?.match(/^License: .*/m)?.[0];
  const terms = heading && paragraphs.find((paragraph) => paragraph.startsWith(`${heading}\n`));
  return section('llhttp', terms ? `${own}\n\n${terms}` : text);
}

/**
 * @param {string[]} files Every embedded file that belongs to an npm package.
 * @param {string | undefined} llhttpLicence The path of llhttp's licence, if the system has it.
 */
function composeNotices(files, llhttpLicence) {
  const folders = new Set(files.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []));
  const notices = new Set([...folders].map(packageNotice));
  if (llhttpLicence) notices.add(llhttpNotice(llhttpLicence));
  const opening = 'loopscope includes the following software, each under its own licence.\n';
  return [opening, ...[...notices].sort()].join('\n');
}

module.exports = { composeNotices };
