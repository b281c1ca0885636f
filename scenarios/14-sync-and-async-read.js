// @title Sync and async read
const fs = require('fs');
const file = __filename;
fs.readFileSync(file);
console.log('sync: read');
console.log('sync: next line');
fs.readFile(file, function done() {
  console.log('async: read');
});
console.log('async: next line');

// @note readFileSync holds the loop's own thread, and never goes near the pool.
// @note readFile is four trips through the pool: open, fstat, read and close.
// @note The loop is free between those trips, so the next line prints first.
// @question For each way, which prints first: 'read' or 'next line'?
