'use strict';
// The answer to `w`, and the findings, on a real terminal.

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { runSource } = require('./support/loopscope');
const { openTerminal, screensFolder } = require('./support/terminal');

// The main script sets ring() and later(), and blocks. ring() queues an immediate and a tick.
const LATE = fs.readFileSync(path.join(screensFolder, 'late.json'), 'utf8');

/** Waits until the trace is read whole, so that the screens do not depend on timing. */
async function viewTrace(t, trace, size) {
  const terminal = await openTerminal(t, { files: { 'main.json': trace }, ...size });
  await terminal.view('loopscope main.json');
  await terminal.waitFor(/step 1\/\d+ /);
  return terminal;
}

const view = (t, source, size) => viewTrace(t, runSource(source).traceText, size);

/** Presses `keys`, and gives the answer as one line. */
async function ask(terminal, title, ...keys) {
  await terminal.press(...keys);
  const screen = await terminal.waitFor(new RegExp(`┏ ${title}[^]*Esc back ━`));
  return screen.replace(/[┃▶\s]+/g, ' ');
}

const LARGE = { columns: 160, rows: 48 };

for (const size of [{ columns: 80, rows: 24 }, LARGE]) {
  const name = `${size.columns}x${size.rows}`;

  test(`w answers, Enter follows a link and Esc returns, at ${name}`, async (t) => {
    const terminal = await viewTrace(t, LATE, size);
    await terminal.press('Down', 'Down', 'Down', 'Down', 'w');
    await terminal.expectSaved(`why-${name}`);
    await terminal.press('Down', 'Enter');
    await terminal.waitFor(/A timer of 20 ms is set for ring\(\)[^]*Esc back to the answer/);
    await ask(terminal, 'Why: ring', 'w');
    await terminal.press('Escape');
    await terminal.waitFor(/Esc back to the answer/);
    await terminal.press('Escape');
    await terminal.waitFor(/Why: 鐘\(\)[^]*▶ +ring\(\) was set by line 1/);
    await terminal.press('Up');
    await terminal.expectSaved(`why-${name}`);
  });

  test(`f and F go through the findings, at ${name}`, async (t) => {
    const terminal = await viewTrace(t, LATE, size);
    await terminal.waitFor(/f 2 findings/);
    await terminal.press('f', 'f');
    await terminal.waitFor(/Finding 2\/2: late-timer at line 1[^]*480 ms late[^]*read the clock\./);
    await terminal.press('f');
    await terminal.waitFor(/Finding 2\/2[^]*No later finding/);
    await terminal.press('F');
    await terminal.waitFor(
      /Finding 1\/2: blocked-loop at line 6 .*\n.*6 {2}Atomics.*\\x1[^]*for 500 ms[^]*setImmediate\./,
    );
    await terminal.press('Escape');
    assert.doesNotMatch(await terminal.waitFor(/f 2 findings/), /Remedy/);
  });
}

test('w asks about the selected row of a pane', async (t) => {
  const terminal = await viewTrace(t, LATE);
  await terminal.press('Right', 'Right', 'Right', 'Right', 'Tab', 'Tab', 'Tab', 'j');
  await terminal.waitFor(/┏ Waiting[^]*▶later\(\)/);
  assert.match(await ask(terminal, 'Why: later', 'w'), /its delay of 900 ms, and is due in 900 ms/);

  await terminal.press('q', 'Down', 'Down', 'Tab', 'w');
  const queued = await ask(terminal, 'Why: 鐘');
  assert.match(queued, /tidy\(\) .*: ticks drain after every callback.* first in the check queue/);
  assert.match(await ask(terminal, 'Why: tidy', 'q', 'BTab', 'BTab', 'w'), /queued by line 3/);
});

test('a long chain is counted, and still reaches the main script', async (t) => {
  const source = `let n = 0;
    function again() { if (++n < 5000) setImmediate(again); else setTimeout(function last() {}); }
    setTimeout(function first() { setImmediate(again); });`;
  const answer = await ask(await view(t, source, LARGE), 'Why: last', 'G', 'Up', 'w');
  assert.match(
    answer,
    /last\(\) was set by line 2.* 4,997 more links like these.* by line 3, .* in first\(\)\. first\(\) was set .* The main script is where/,
  );
});

test('an await tells what settled its promise, and a job its time in the pool', async (t) => {
  const source = `const hash = require('util').promisify(require('crypto').pbkdf2);
    for (let n = 0; n < 4; n++) hash('a', 'b', 50000, 64, 'sha512');
    (async function main() { await require('fs').promises.stat('.'); console.log('done'); })();`;
  const terminal = await view(t, source, LARGE);
  assert.match(
    await ask(terminal, 'Why: main', 'o', 'w'),
    /main\(\) paused at line 3.* It waited 17\.\d ms .* settled in the result of stat/,
  );
  assert.match(
    await ask(terminal, 'Why: stat', 'q', 'Up', 'Up', 'w'),
    /Job 5 \(stat\): 17(\.\d)? ms in the pool's queue, then 0\.035 ms on thread 1/,
  );
});

test('a server waits under the name that captions give it', async (t) => {
  const terminal = await view(t, "require('http').createServer(() => {}).listen(3000);", LARGE);
  await terminal.press('G', 'Left');
  await terminal.waitFor(/ accept L1 +for a connection on :3000/);
});

test('a chain crosses from loop to loop', async (t) => {
  const source = `const { Worker, isMainThread, parentPort } = require('worker_threads');
    if (isMainThread) new Worker(__filename).on('message', function hear() { console.log('heard'); });
    else setTimeout(function speak() { parentPort.postMessage('hi'); }, 5);`;
  assert.match(
    await ask(await view(t, source, LARGE), 'Why: hear', 'o', 'w'),
    /hear\(\) answers speak\(\) in thread 1.* speak\(\) was set by line 3.* was started by the main script/,
  );
});

test('w says why the process is alive while it sleeps, and why it has ended', async (t) => {
  const source = `for (let n = 0; n < 500; n++) setTimeout(() => {}, 1000);
    setInterval(() => {}, 5000).unref(); console.log('set');`;
  const terminal = await view(t, source, LARGE);
  await terminal.press('o', 'Right', 'Right', 'Right');
  await terminal.waitFor(/asleep/);
  assert.match(
    await ask(terminal, 'Why', 'w'),
    /still alive The 1000 ms timer from line 1, due in .*, and 499 like it\. What is unref'd/,
  );
  assert.match(await ask(terminal, 'Why', 'q', 'G', 'w'), /has ended Nothing keeps the process/);
});

test('f lets a live run go on until there is a finding, or says that there is none', async (t) => {
  const files = {
    'late.js': `let n = 0; setInterval(() => { if (++n === 20000) { for (const end = Date.now() + 500; Date.now() < end; );} }, 1);`,
    'well.js': 'setTimeout(() => {}, 5);',
  };
  const terminal = await openTerminal(t, { files });
  await terminal.view('loopscope late.js');
  await terminal.press('f');
  await terminal.waitFor(/Finding 1\/\d: blocked-loop/);
  await terminal.press('q');
  await terminal.expectShell(0);
  await terminal.view('loopscope well.js');
  await terminal.press('f');
  await terminal.waitFor(/step 1\/[^]*No findings\./);
});

test("under Express, a library's handler and a server's next accept are told plainly", async (t) => {
  const source = `// @load GET / n=2 c=2
    const db = () => new Promise((resolve) => setTimeout(resolve, 100));
    require('express')().get('/', async (request, response) => {
      await db();
      console.log('found');
      response.send('ok');
    }).listen(3000);`;
  const answer = await ask(await view(t, source, LARGE), 'Why: library', 'o', 'o', 'Down', 'w');
  assert.match(answer, /A library \.then callback .* for an async function's promise/);
  assert.match(answer, /began to wait again .* from line \d was set up at .* in the main script/);
  assert.doesNotMatch(answer, /noop/);
});
