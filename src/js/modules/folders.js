'use strict';
// The little that starting a program needs to know about paths, so that it need not load `path`.

/** @param {string} file An absolute, normal path. */
const folderOf = (file) => file.slice(0, file.lastIndexOf('/')) || '/';

/** @param {string} file */
const nameOf = (file) => file.slice(file.lastIndexOf('/') + 1);

/** @param {string} folder @param {string} name */
const inFolder = (folder, name) => (folder === '/' ? `/${name}` : `${folder}/${name}`);

/** The last dot of a file's name and what follows it, or ''. @param {string} file */
function extensionOf(file) {
  const name = nameOf(file);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot) : '';
}

/** Lists a folder and all that hold it, innermost first. @param {string} folder */
function ancestry(folder) {
  const folders = [folder];
  while (folder !== '/') {
    folder = folderOf(folder);
    folders.push(folder);
  }
  return folders;
}

/** The places where code in a folder looks for packages, nearest first. @param {string} folder */
function packageFolders(folder) {
  return ancestry(folder)
    .filter((ancestor) => nameOf(ancestor) !== 'node_modules')
    .map((ancestor) => inFolder(ancestor, 'node_modules'));
}

/** Whether a specifier is a path from the asking file's folder. @param {string} specifier */
const isRelative = (specifier) => /^\.\.?(\/|$)/.test(specifier);

module.exports = { folderOf, nameOf, inFolder, extensionOf, ancestry, packageFolders, isRelative };
