// @title The fifth job waits
const { pbkdf2 } = require('crypto');
const { readFile } = require('fs');
function hash(n) {
  pbkdf2('pw', 'salt',
    100000, 64, 'sha512',
    function hashed() {
      console.log('hash', n);
    });
}
for (let n = 1; n <= 5; n++)
  hash(n);
readFile(__filename,
  function read() {
    console.log('file read');
  });

// @summary Five hashes share four threads, and a tiny file read is stuck behind
//   them.
// @question Does the file read finish before or after the first four hashes?
// @note [job pbkdf2] The pool is not only for I/O. Hashing is work for a CPU,
//   and it goes there too.
// @note [job pbkdf2 #5] All four threads are taken, so the fifth hash waits for
//   a whole round.
// @note [job open] It is not every fifth job that waits, but every job, however
//   small, while the threads are busy.
// @note [run read] A few microseconds of reading waited for a whole hash.
// @takeaway Files, hashes, zlib and name lookups share one queue and four
//   threads. N equal jobs take N / 4 rounds, rounded up.
// @try Make it one round: loopscope compare 15 --cores 5 --vary pool=1,2,4,5
