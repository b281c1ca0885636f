// @title Is Node single-threaded?
const { pbkdf2 } = require('crypto');
async function loop() {
  for (let n = 0; n < 6e7; n++);
}
const hash = () =>
  new Promise((done) => {
    pbkdf2('pw', 'salt', 100000,
      64, 'sha512', done);
  });
async function time(what, ...jobs) {
  const start = Date.now();
  await Promise.all(jobs.map((job) => job()));
  console.log(what, Date.now() - start, 'ms');
}
async function main() {
  await time('1 loop:', loop);
  await time('2 loops:', loop, loop);
  await time('1 hash:', hash);
  await time('2 hashes:', hash, hash);
}
main();

// @summary Two JavaScript loops take twice as long as one. Two hashes take no
//   longer than one.
// @question Which pair finishes in the time of one: the loops or the hashes?
// @note [run loop #3] Both loops are in a Promise.all, but async starts no
//   thread. The second begins when the first has ended.
// @note [job #3] Two hashes are on two pool threads now, and run at the
//   same instant on two cores.
// @takeaway Your JavaScript has one thread; Node has a dozen. Tasks that merely
//   overlap are concurrent, and only those on different cores are parallel.
// @try Take the other cores away: loopscope 16 --cores 1
