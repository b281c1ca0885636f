'use strict';
// POSIX paths. The work is path-browserify's; this adds Node 20's argument errors and `format`.

/** @type {any} */
const port = require('path-browserify');

const errors = () => require('../support/errors');

/** @param {any} value @param {string} name @returns {string} */
function text(value, name = 'path') {
  if (typeof value !== 'string') errors().checkType(value, 'string', name);
  return value;
}

/** @param {string[]} paths @returns {string} */
function resolve(...paths) {
  const start = paths.findLastIndex((part, index) => text(part, `paths[${index}]`)[0] === '/');
  return port.resolve(...(start < 0 ? [require('process').cwd(), ...paths] : paths.slice(start)));
}

/** @param {import('node:path').FormatInputPathObject} parts @returns {string} */
function format(parts) {
  errors().checkObject(parts, 'pathObject');
  const { root, dir, base, name, ext } = parts;
  return port.format({ root, dir, base, name, ext: ext && ext[0] !== '.' ? `.${ext}` : ext });
}

const path = {
  resolve,
  /** @type {(path: string) => string} */
  normalize: (path) => port.normalize(text(path)),
  /** @type {(path: string) => boolean} */
  isAbsolute: (path) => port.isAbsolute(text(path)),
  /** @type {(...paths: string[]) => string} */
  join: (...paths) => port.join(...paths.map((part) => text(part))),
  /** @type {(from: string, to: string) => string} */
  relative: (from, to) => port.relative(resolve(text(from, 'from')), resolve(text(to, 'to'))),
  /** @type {(path: string) => string} */
  toNamespacedPath: (path) => path,
  /** @type {(path: string) => string} */
  dirname: (path) => port.dirname(text(path)),
  /** @type {(path: string, suffix?: string) => string} */
  basename: (path, suffix = '') => port.basename(text(path), text(suffix, 'suffix')),
  /** @type {(path: string) => string} */
  extname: (path) => port.extname(text(path)),
  format,
  /** @type {(path: string) => import('node:path').ParsedPath} */
  parse: (path) => port.parse(text(path)),
  matchesGlob() {
    throw errors().unsupported('path.matchesGlob');
  },
  sep: '/',
  delimiter: ':',
};

function unsupportedWin32() {
  const win32 = { sep: '\\', delimiter: ';' };
  const names = Object.keys(port).filter((name) => typeof port[name] === 'function');
  errors().defineUnsupported(win32, 'path.win32', names);
  return win32;
}

require('../support/lazy').defineLazy(path, { win32: unsupportedWin32 });

module.exports = Object.assign(path, { posix: path });
