'use strict';
// Addresses, and the many ways to give them to connect() and listen().

const { familyOf } = binding('dns');

/** @param {unknown} input @returns {number} 4, 6 or 0. */
function isIP(input) {
  const text = `${input}`;
  return text.includes('\0') ? 0 : familyOf(text);
}

/** A string that is not a number names a path. @param {unknown} value */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * Reads (options), (path) or (port, host), each with a callback at the end or without.
 * @param {any[]} args
 * @returns {[any, Function | null]}
 */
function normalizeArguments(args) {
  const [first, second] = args;
  const last = args[args.length - 1];
  const callback = typeof last === 'function' ? last : null;
  if (args.length === 0) return [{}, null];
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (isPath(first)) return [{ path: first }, callback];
  return [typeof second === 'string' ? { port: first, host: second } : { port: first }, callback];
}

/** The name under which C knows a place's host or path. @param {import('./errors').Place} place */
function hostOf({ address, port }) {
  if (port >= 0) return address;
  const isAbstract = address.startsWith('\0');
  return isAbstract ? address.replaceAll('\0', '@') : require('../node/path').resolve(address);
}

/** A place as the trace names it. @param {import('./errors').Place} place */
const shortName = ({ address, port }) =>
  port >= 0 ? `:${port}` : require('../node/path').basename(address.replaceAll('\0', '@'));

module.exports = { isIP, isPath, normalizeArguments, hostOf, shortName };
