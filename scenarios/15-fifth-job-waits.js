// @title The fifth job waits
const { pbkdf2 } = require('crypto');
const { readFile } = require('fs');
function hash(n) {
  pbkdf2('pw', 'salt', 100000, 64, 'sha512',
    function hashed() {
      console.log('hash', n);
    });
}
for (let n = 1; n <= 5; n++)
  hash(n);
readFile(__filename, function read() {
  console.log('file read');
});

// @note The pool has four threads, so the fifth hash waits for a whole round.
// @note The file read is tiny, but it is stuck in the same queue.
// @note With --pool 5 --cores 5 the hashes take one round.
// @question Does the file read finish before or after the first four hashes?
