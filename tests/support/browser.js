'use strict';
// The system's Chromium, headless. It is slow to start, so a test file launches it once.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { chromium } = require('playwright-core');

const PATIENCE_MS = 120_000;

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((at) => path.join(at, 'chromium'));
  return candidates.find((file) => fs.existsSync(file)) ?? assert.fail('chromium is not on PATH');
}

/** The caller closes it. WebGL is drawn in software, and needs no display. */
function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    // Chromium will not start its sandbox as root.
    chromiumSandbox: process.getuid() !== 0,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    timeout: PATIENCE_MS,
  });
}

/** A page that has no network. `options` are those of Playwright's newPage(). */
async function openPage(browser, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

module.exports = { launchBrowser, openPage };
