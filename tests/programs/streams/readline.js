// Lines, questions and the cursor's sequences.
const readline = require('readline');
const { PassThrough, Readable } = require('stream');
const { promisify } = require('util');

const output = new PassThrough().on('data', (text) => console.log('shown', JSON.stringify(`${text}`)));

(async () => {
  const euro = Buffer.from('€');
  const input = Readable.from(['a\r', '\nb\rc\n\n', euro.subarray(0, 1), euro.subarray(1), ' last']);
  for await (const line of readline.createInterface({ input })) console.log([line]);

  const keys = new PassThrough();
  const lines = readline.createInterface({ input: keys, output, prompt: '$ ' });
  for (const event of ['line', 'pause', 'resume', 'close']) lines.on(event, (...args) => console.log(event, args));
  lines.prompt();
  lines.question('name? ', (name) => console.log('hello', name, lines.getPrompt()));
  lines.write('Ada\nmore\n');
  setImmediate(() => keys.write('36\n'));
  console.log(await promisify(lines.question).call(lines, 'age? '));
  lines.pause();
  lines.prompt();
  lines.close();
  try {
    lines.question('again? ', () => {});
  } catch (error) {
    console.log(error.code, error.message);
  }

  const asker = readline.promises.createInterface(keys, output);
  const impatience = new AbortController();
  setImmediate(() => impatience.abort());
  await asker.question('soon? ', impatience).catch((error) => console.log(error.name));
  keys.end('yes\n');
  console.log(await asker.question('now? '));

  readline.cursorTo(output, 1, 2);
  readline.cursorTo(output, 3, console.log);
  readline.moveCursor(output, -1, 2);
  readline.clearLine(output, -1);
  readline.clearScreenDown(output);
  await new readline.promises.Readline(output).cursorTo(0).clearLine(0).commit();
})();
