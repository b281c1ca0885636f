'use strict';
// What a clone of the last commit installs, packages and archives works once the clone is gone.

const assert = require('node:assert');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { makeFolder, root } = require('../support/loopscope');
const { openTerminal } = require('../support/terminal');
const { tool } = require('../support/tools');

const PROGRAM = `const express = require('express');
const digest = require('crypto').createHash('md5').update('a').digest('hex');
setTimeout(() => console.log(digest, typeof express()), 5);`;

function make(cwd, args, env) {
  tool('make', [`-j${os.cpus().length}`, 'CFLAGS=-O0', ...args], { cwd, env });
}

/** A folder of links to every command on the PATH but Node's. */
function pathWithoutNode() {
  const links = makeFolder();
  const names = new Set(['node', 'nodejs', 'npm', 'npx']);
  for (const folder of process.env.PATH.split(':').filter(fs.existsSync)) {
    for (const name of fs.readdirSync(folder)) {
      if (!names.has(name)) fs.symlinkSync(path.resolve(folder, name), path.join(links, name));
      names.add(name);
    }
  }
  return links;
}

function buildClone() {
  const [clone, prefix, products] = [makeFolder(), makeFolder(), makeFolder()];
  tool('git', ['clone', '--quiet', `file://${root}`, clone]);
  make(clone, ['install', `PREFIX=${prefix}`]);
  make(clone, ['deb', 'dist']);
  assert.strictEqual(tool('git', ['status', '--short'], { cwd: clone }), '');
  const keep = (ending) => {
    const name = fs.readdirSync(path.join(clone, 'build')).find((file) => file.endsWith(ending));
    fs.renameSync(path.join(clone, 'build', name), path.join(products, name));
    return path.join(products, name);
  };
  const result = { prefix, deb: keep('.deb'), archive: keep('.tar.gz') };
  fs.rmSync(clone, { recursive: true });
  return result;
}

/** Opens a lesson, runs a program and exports it, with nothing but loopscope on the PATH. */
async function tryInstalled(t, prefix) {
  const env = { PATH: path.join(prefix, 'bin') };
  const cwd = makeFolder({ 'app.js': PROGRAM });
  const installed = (...args) => tool('loopscope', args, { cwd, env });

  const terminal = await openTerminal(t);
  await terminal.view(`PATH=${env.PATH} loopscope fifth-job-waits`);
  await terminal.press('G');
  await terminal.waitFor(/hash 5/);
  await terminal.press('q');
  await terminal.expectShell(0);

  const printed = installed('run', 'app.js', '-o', 'trace.json');
  assert.strictEqual(printed, '0cc175b9c0f1b6a831c399e269772661 function\n');
  const formats = installed('--generate', 'bash')
    .match(/--to\) \S+ '(.*)'/)[1]
    .split(' ');
  for (const format of formats) {
    const exported = installed('export', 'trace.json', '--to', format, '-o', '-');
    // A page holds its run compressed.
    assert.match(
      exported,
      format === 'html' ? /^<!doctype html>[^]*<\/script>\s*$/ : /app\.js/,
      format,
    );
  }
}

const { prefix, deb, archive } = buildClone();

test('make install, from a clone', (t) => tryInstalled(t, prefix));

test('the Debian package', async (t) => {
  const depends = tool('dpkg-deb', ['--field', deb, 'Depends']);
  for (const library of [/libuv1/, /libjavascriptcoregtk/, /libssl/])
    assert.match(depends, library);
  assert.doesNotMatch(depends, /node|npm/);
  const unpacked = makeFolder();
  tool('dpkg-deb', ['--extract', deb, unpacked]);
  const sections = tool('readelf', ['--sections', path.join(unpacked, 'usr/bin/loopscope')]);
  assert.doesNotMatch(sections, /\.symtab|\.debug/);
  await tryInstalled(t, path.join(unpacked, 'usr'));
});

test('the source archive builds and installs without Node or npm', async (t) => {
  const [unpacked, target] = [makeFolder(), makeFolder()];
  const env = { PATH: pathWithoutNode() };
  tool('tar', ['--extract', '--strip-components=1', '--file', archive], { cwd: unpacked });
  make(unpacked, [], env);
  make(unpacked, ['install', `PREFIX=${target}`], env);
  fs.rmSync(unpacked, { recursive: true });
  await tryInstalled(t, target);
});
