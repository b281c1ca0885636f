'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { root } = require('../support/loopscope');
const { takePicture } = require('./picture');

test('docs/screen.svg is the screen of today', async (t) => {
  const saved = fs.readFileSync(path.join(root, 'docs/screen.svg'), 'utf8');
  assert.ok((await takePicture(t)) === saved, 'it is not: run make picture');
});
