const { show } = require('./support/report');
const os = require('os');
const path = require('path');
for (const text of ['', '.', '..', '/', '//a', '/.a', 'a/', 'a//b/../c.d.e', '../a/./.b.', '/../x.txt/']) {
  const names = ['normalize', 'dirname', 'basename', 'extname', 'isAbsolute', 'parse'];
  console.log(JSON.stringify([text, ...names.map((name) => path[name](text)), path.relative('/a/b', path.resolve('/a', text))]));
}
show([
  () => [path.join(), path.join('a', '', '../..', 'b/'), path.basename('/a/b.js', '.js')],
  () => path.resolve('a') === `${process.cwd()}/a`,
  () => [path.format({ dir: '/a', name: 'b', ext: 'c' }), path.format({ root: '/', base: 'b' })],
  () => [path.sep, path.delimiter, path.posix === require('path/posix')],
  () => path.join('a', 1),
  () => path.resolve('a', null),
  () => [os.EOL, os.type(), os.cpus().length > 0, os.totalmem() > os.freemem()],
  () => [os.constants.signals.SIGINT, os.constants.signals.SIGCHLD, os.constants.errno.ENOENT],
]);
