'use strict';
// The npm packages that need no installing. The package NAME is the embedded module packages/NAME.

const { kindOf } = require('../fs/sources');
const { inFolder } = require('./folders');

const NAMES = ['bcrypt', 'body-parser', 'express'];
const SCHEME = 'loopscope:';
const SIGNS_OF_AN_ADDON = ['binding.gyp', 'prebuilds', 'build/Release'];

/**
 * Returns the location of our copy of a package, unless the program has one that can load.
 * @param {string} specifier
 * @param {string[]} holders The node_modules folders to look in.
 */
function locateProvided(specifier, holders) {
  if (!NAMES.includes(specifier)) return undefined;
  const installed = holders
    .filter((holder) => kindOf(holder) === 'directory')
    .flatMap((holder) => [inFolder(holder, specifier), inFolder(holder, `${specifier}.js`)])
    .find((path) => kindOf(path));
  const canLoad = installed && !SIGNS_OF_AN_ADDON.some((sign) => kindOf(inFolder(installed, sign)));
  return canLoad ? undefined : SCHEME + specifier;
}

/** @param {string} location */
function isProvided(location) {
  return location.startsWith(SCHEME) && NAMES.includes(location.slice(SCHEME.length));
}

/** @param {string} location @returns {any} */
function loadProvided(location) {
  const id = `packages/${location.slice(SCHEME.length)}`;
  return require(id);
}

module.exports = { locateProvided, isProvided, loadProvided };
