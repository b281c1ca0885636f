'use strict';
// The check that every sample's trace must pass does catch a broken rule.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const Ajv = require('ajv');
const schema = require('../docs/trace.schema.json');
const { checkTrace } = require('./support/trace-checks');

const sample = fs.readFileSync(path.join(__dirname, 'unit/replay-sample.json'), 'utf8');

test('the sample trace is sound', () => {
  checkTrace(sample);
  assert.ok(new Ajv().validate(schema, JSON.parse(sample)));
});

test('the schema has the names that the writer has', () => {
  const header = fs.readFileSync(path.join(__dirname, '../src/trace/event.h'), 'utf8');
  for (const [, name] of header.matchAll(/X\(\w+, (".*?")\)/g)) {
    assert.ok(JSON.stringify(schema).includes(name), name);
  }
});

test('each broken rule is caught', () => {
  const run = '{"t":30000,"e":"run","id":2},';
  const before = (fields) => [run, `{"t":30000,${fields}},${run}`];
  const breaches = [
    [...before('"e":"wait","id":9,"colour":1'), /additional properties/],
    [...before('"e":"ready","id":9,"queue":"timers","before":2'), /not the head of timers/],
    [...before('"e":"phase","name":"check"'), /a task of timers runs in check/],
    [...before('"e":"ready","id":9,"queue":"tick"'), /overtakes a tick or microtask/],
    [...before('"e":"wait","id":3'), /the id is used again/],
    [...before('"e":"ready","id":5,"queue":"poll"'), /its job has not ended/],
    [...before('"e":"return"'), /there is no frame/],
    ['"t":60100,"e":"done"', '"t":1,"e":"done"', /time goes back/],
    ['{"t":60100,"e":"return"},', '', /frames are still open/],
    ['"thread":1', '"thread":2', /not in the pool/],
    [/,\n.*"exit".*/, '', /has no exit/],
  ];
  for (const [from, to, complaint] of breaches) {
    assert.throws(() => checkTrace(sample.replace(from, to)), complaint);
  }
});
