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
async function time(...jobs) {
  const start = Date.now();
  await Promise.all(
    jobs.map((job) => job()));
  console.log(jobs.length, 'x',
    jobs[0].name + ':',
    Date.now() - start, 'ms');
}
async function main() {
  await time(loop);
  await time(loop, loop);
  await time(hash);
  await time(hash, hash);
}
main();

// @summary Two JavaScript loops take twice as long as one. Two hashes take no
//   longer than one.
// @question Which pair finishes in the time of one: the loops or the hashes?
// @note [run loop #2] Both loops go into one Promise.all, but async starts no
//   thread. The second can begin only when this one has ended.
// @note [job #3] Two hashes are on two pool threads now, and run at the
//   same instant on two cores.
// @takeaway Your JavaScript has one thread; Node has a dozen. Tasks that merely
//   overlap are concurrent, and only those on different cores are parallel.
// @try Take the other cores away: loopscope 16 --cores 1
