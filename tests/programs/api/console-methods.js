const { Console } = require('console');
process.on('warning', (warning) => console.log('warning:', warning.message));

const sink = new (require('events'))();
sink.write = (text) => process.stdout.write(`sink ${JSON.stringify(text)}\n`);
const own = new Console({ stdout: sink, groupIndentation: 3, inspectOptions: { depth: 0 } });
own.group('title');
own.error({ a: { b: 1 } }, 'two\nlines');
own.groupEnd();
own.assert(false, '%d wrong', 2);
own.assert(false);
own.assert(true, 'silent');
new Console({ stdout: sink, colorMode: true }).log('text', 1, null);
new (class extends Console {
  log(...values) {
    super.log('>', ...values);
  }
})(sink).count();
console.log(own instanceof Console, console instanceof Console, String(console), console.info.name);

console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 });
console.table([{ a: 1, b: { x: 1, y: 2, z: 3 } }, 'é日本', [1, 2], { a: [1, 2, 3, 4], b() {} }]);
console.table({ first: { a: 1, b: 2 }, second: { b: 3 } }, ['b', 'c']);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set([1, 'a']).values());
console.table([]);
console.table('no table');

const { log, error } = console;
console.log = (...values) => log(require('util').format(...values).replace(/[\d.]+ms/, 'TIME'));
console.time('50%s');
console.timeLog('50%s', { step: 1 });
console.timeEnd('50%s');
console.timeEnd('50%s');
console.countReset('never');
console.log = log;
console.error = (text) => log(text.split('\n')[0], /\n {4}at where /.test(text));
(function where() {
  console.trace('here %d', 1);
})();
console.error = error;
