// @title 500 users
const lookUp = (id) =>
  new Promise((answer) => {
    setTimeout(answer, 1000, id);
  });
async function inBatches(size) {
  const start = Date.now();
  for (let id = 0; id < 500; ) {
    const batch = [];
    while (batch.length < size
           && id < 500)
      batch.push(lookUp(id++));
    await Promise.all(batch);
  }
  const ms = Date.now() - start;
  console.log(`by ${size}:`,
    Math.round(ms / 1000), 's');
}
async function main(sizes) {
  for (const size of sizes)
    await inBatches(Number(size));
}
const given = process.argv.slice(2);
main(given.length ? given
  : [1, 2, 10, 100, 500]);

// @summary 500 one-second lookups, in batches of 1, 2, 10, 100 and 500.
// @question How long do all 500 lookups take when they start at once?
// @note [sleep] One at a time is sequential, but not 'sync': the loop is idle
//   nearly all the while.
// @note [print by 1:] 500 s is 8 min 20 s, with one timer waiting at any
//   moment.
// @note [print by 10:] Batches of k take 500 / k seconds. Each waits for its
//   slowest member.
// @note [print by 500:] 500 waits overlap as cheaply as one. None of them needs
//   a thread.
// @takeaway Waiting is free, so time falls with the size of the batch. The
//   limit is what the other side can take, as the next lesson shows.
// @try Draw the curve: loopscope compare 11 --vary arg=1,2,10,100,500
