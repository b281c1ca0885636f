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

// @summary The same file is read twice: with the loop frozen, and with the loop
//   free.
// @question For each way, which prints first: 'read' or 'next line'?
// @note [busy] readFileSync holds the loop's own thread, and never goes near
//   the pool.
// @note [job open] The system is not asked to call back. A pool thread makes
//   the same blocking calls in our place.
// @note [print async: next] The loop is free meanwhile, so the next line prints
//   first.
// @note [run done] That took four trips through the pool: open, fstat, read and
//   close.
// @takeaway An async read is no faster, and is even more work. What it buys is
//   a loop that can serve others while the disk is busy.
// @try Read the file with fs.promises.readFile, and count the trips.
