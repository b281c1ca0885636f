require('node:fs').readFile(__filename, () => console.log('read'));
setTimeout(() => console.log('timeout'), 0);
