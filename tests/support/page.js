'use strict';
// Exports pages, and reads what they show.

const assert = require('node:assert');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { openPage } = require('./browser');
const { loopscope, makeFolder } = require('./loopscope');

/** Exports `name`, in a folder that holds `files`, and gives the page's path. */
function exportPage(name, { files, args = [] } = {}) {
  const cwd = makeFolder(files);
  const { status, stderr } = loopscope(
    ['export', name, '--to', 'html', '-o', 'out.html', ...args],
    { cwd },
  );
  assert.strictEqual(status, 0, stderr);
  return path.join(cwd, 'out.html');
}

/** Opens a page until the test `t` ends. It may neither complain nor ask for anything else. */
async function visit(t, browser, file, { hash = '', ...options } = {}) {
  const page = await openPage(browser, {
    viewport: { width: 1400, height: 900 },
    reducedMotion: 'reduce',
    ...options,
  });
  const address = pathToFileURL(file).href;
  const troubles = [];

  page.on('request', (request) => request.url() !== address && troubles.push(request.url()));
  page.on('pageerror', (error) => troubles.push(error.stack));
  page.on('console', (message) => troubles.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepStrictEqual(troubles, []);
  });
  await page.goto(address + hash);
  await page.locator('#loading', { hasText: 'Opening' }).waitFor({ state: 'hidden' });
  assert.ok(await page.isHidden('#loading'), await page.textContent('#loading'));
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** The step on show, from 1. */
async function stepOf(page) {
  return Number(/\d+/.exec(await page.textContent('#status .step'))[0]);
}

module.exports = { exportPage, press, stepOf, texts, visit };
