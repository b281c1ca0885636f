'use strict';
// The address names the slide and the step, so that any of them can be linked to.

/** Browsers refuse to change an address many times a second. */
const SETTLE_MS = 150;

/** @typedef {{ slide?: number, step?: number }} Address Both count from 0. */

let timer = 0;

/** @returns {Address} */
function readAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const read = (name) =>
    /^\d+$/.test(parameters.get(name) ?? '') ? Number(parameters.get(name)) - 1 : undefined;
  return { slide: read('slide'), step: read('step') };
}

/** @param {Address} address */
function formatAddress(address) {
  const known = Object.entries(address).filter(([, index]) => index !== undefined);
  return `#${known.map(([name, index]) => `${name}=${index + 1}`).join('&')}`;
}

/** @param {Address} address */
function writeAddress(address) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, '', formatAddress(address)), SETTLE_MS);
}

module.exports = { readAddress, writeAddress };
