'use strict';
// Follows the "exports" and "imports" of a package.json, for require() and import alike.

const { join } = require('../node/path');
const { codedError } = require('../support/errors');
const { invalidPackage, packageAround } = require('./packages');

/** @typedef {import('./packages').Package} Package */

/**
 * @typedef {object} Asker
 * @property {'require' | 'import'} condition
 * @property {string} [importer] The file that errors name as the one that asked.
 */

/**
 * One entry of a map that a specifier has matched.
 * @typedef {object} Match
 * @property {Package} owner
 * @property {'exports' | 'imports'} field
 * @property {string} key
 * @property {string} [wildcard] What the key's asterisk stands for.
 * @property {Asker} asker
 */

const COMMON_CONDITIONS = ['default', 'node', 'node-addons', 'module-sync'];
const INVALID_TARGET = 'ERR_INVALID_PACKAGE_TARGET';

/** @param {Asker} asker */
const importedFrom = ({ importer }) => (importer ? ` imported from ${importer}` : '');

/** @param {string} specifier @param {string} reason @param {Asker} asker */
function invalidSpecifier(specifier, reason, asker) {
  const message = `Invalid module "${specifier}" ${reason}${importedFrom(asker)}`;
  return codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
}

/** @param {unknown} target @param {Match} match */
function invalidTarget(target, { owner, field, key, asker }) {
  const shown = JSON.stringify(String(target));
  const what =
    key === '.' ? `main target ${shown} defined` : `target ${shown} defined for '${key}'`;
  const lacksDot = field === 'exports' && typeof target === 'string' && !target.startsWith('./');
  const advice = lacksDot ? '; targets must start with "./"' : '';
  const where = `in the package config ${owner.file}${importedFrom(asker)}`;
  return codedError(Error, INVALID_TARGET, `Invalid "${field}" ${what} ${where}${advice}`);
}

/** Whether a path could lead out of its package. @param {string} path */
function escapes(path) {
  const segments = decodeURIComponent(path).split(/[/\\]/);
  return segments.some((segment) => /^(\.\.?|node_modules)$/i.test(segment));
}

/** @param {string} target @param {Match} match */
function followText(target, match) {
  const { owner, field, key, wildcard, asker } = match;
  const filled = wildcard === undefined ? target : target.replaceAll('*', () => wildcard);
  if (!target.startsWith('./')) {
    const namesPackage = field === 'imports' && !/^(\.\.\/|\/|[a-z][\w+.-]*:)/i.test(target);
    if (namesPackage) return filled;
    throw invalidTarget(target, match);
  }
  if (escapes(target.slice(2))) throw invalidTarget(target, match);
  if (wildcard !== undefined && escapes(wildcard)) {
    const reason = `request is not a valid match in pattern "${key}" for the "${field}" resolution of ${owner.file}`;
    throw invalidSpecifier(key.split('*').join(wildcard), reason, asker);
  }
  return join(owner.folder, decodeURIComponent(filled));
}

/** Takes the first target of a list that is valid. @param {unknown[]} targets @param {Match} match */
function followFallbacks(targets, match) {
  /** @type {Error | null | undefined} */
  let lastMiss = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const result = follow(target, match);
      if (result) return result;
      if (result === null) lastMiss = null;
    } catch (error) {
      if (error.code !== INVALID_TARGET) throw error;
      lastMiss = error;
    }
  }
  if (lastMiss) throw lastMiss;
  return lastMiss;
}

/** @param {object} branches @param {Match} match */
function followConditions(branches, match) {
  for (const [condition, target] of Object.entries(branches)) {
    if (/^\d+$/.test(condition)) {
      throw invalidPackage(match.owner.file, '"exports" cannot contain numeric property keys.');
    }
    if (condition !== match.asker.condition && !COMMON_CONDITIONS.includes(condition)) continue;
    const result = follow(target, match);
    if (result !== undefined) return result;
  }
  return undefined;
}

/**
 * @param {unknown} target
 * @param {Match} match
 * @returns {string | null | undefined} Null if the package hides the entry, and undefined if no
 *   condition applies.
 */
function follow(target, match) {
  if (target === null) return null;
  if (typeof target === 'string') return followText(target, match);
  if (Array.isArray(target)) return followFallbacks(target, match);
  if (typeof target === 'object') return followConditions(target, match);
  throw invalidTarget(target, match);
}

/** Finds the key that is equal to a specifier, or else the most specific pattern that fits it. */
function findKey(/** @type {object} */ map, /** @type {string} */ specifier) {
  if (Object.hasOwn(map, specifier) && !specifier.includes('*')) return { key: specifier };
  const fits = Object.keys(map).flatMap((key) => {
    const [start, end, ...more] = key.split('*');
    if (end === undefined || more.length > 0 || specifier.length < key.length) return [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    return { key, wildcard: specifier.slice(start.length, specifier.length - end.length) };
  });
  fits.sort((a, b) => b.key.indexOf('*') - a.key.indexOf('*') || b.key.length - a.key.length);
  return fits[0];
}

/**
 * @param {Record<string, unknown>} map
 * @param {string} specifier
 * @param {Pick<Match, 'owner' | 'field' | 'asker'>} context
 */
function lookUp(map, specifier, context) {
  const found = findKey(map, specifier);
  return found && follow(map[found.key], { ...context, ...found });
}

/** Spells out the short form of "exports", which gives only the main entry. @param {Package} owner */
function subpathsOf({ fields: { exports }, file }) {
  const keys = typeof exports === 'object' ? Object.keys(exports) : [];
  const subpaths = keys.filter((key) => key.startsWith('.'));
  if (subpaths.length === 0) return { '.': exports };
  if (subpaths.length === keys.length) return exports;
  throw invalidPackage(file, `"exports" cannot contain some keys starting with '.' and some not.`);
}

/**
 * Returns the path that a package exports, which may not exist.
 * @param {Package} owner
 * @param {string} subpath '.', or a path that starts with './'.
 * @param {Asker} asker
 */
function resolveExport(owner, subpath, asker) {
  const file = lookUp(subpathsOf(owner), subpath, { owner, field: 'exports', asker });
  if (file) return file;
  const problem =
    subpath === '.'
      ? 'No "exports" main defined'
      : `Package subpath '${subpath}' is not defined by "exports"`;
  const message = `${problem} in ${owner.file}${importedFrom(asker)}`;
  throw codedError(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', message);
}

/**
 * Returns what '#name' stands for in a file: an absolute path, or the specifier of a package.
 * @param {string} specifier
 * @param {string} importer
 * @param {Asker['condition']} condition
 */
function resolveAlias(specifier, importer, condition) {
  const asker = { condition, importer };
  if (specifier === '#' || specifier.startsWith('#/') || specifier.endsWith('/')) {
    throw invalidSpecifier(specifier, 'is not a valid internal imports specifier name', asker);
  }
  const owner = packageAround(importer);
  const map = owner?.fields.imports;
  const target = owner && map && lookUp(map, specifier, { owner, field: 'imports', asker });
  if (target) return target;
  const where = owner ? ` in package ${owner.file}` : '';
  const message = `Package import specifier "${specifier}" is not defined${where}`;
  throw codedError(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', message + importedFrom(asker));
}

/** Splits 'name/file' into the package's name and './file'. @param {string} specifier */
function splitSpecifier(specifier) {
  const name = /^(?:@[^/\\%]+\/)?[^@./\\%][^/\\%]*(?=\/|$)/.exec(specifier)?.[0];
  return name === undefined ? undefined : { name, subpath: `.${specifier.slice(name.length)}` };
}

/** @param {Package | undefined} owner @returns {owner is Package} */
const hasExports = (owner) => owner?.fields.exports != null;

/** The package around a file, if the file may refer to it by this name. */
function ownPackage(/** @type {string} */ file, /** @type {string} */ name) {
  const owner = packageAround(file);
  return hasExports(owner) && owner.fields.name === name ? owner : undefined;
}

module.exports = {
  invalidSpecifier,
  resolveExport,
  resolveAlias,
  splitSpecifier,
  hasExports,
  ownPackage,
};
