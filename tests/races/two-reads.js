const fs = require('node:fs');
fs.readFile(__filename, () => console.log('a'));
fs.readFile(__filename, () => console.log('b'));
