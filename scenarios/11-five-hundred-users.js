// @title 500 users
const lookUp = (id) =>
  new Promise((answer) => {
    setTimeout(answer, 1000, id);
  });
async function inBatches(size) {
  const start = Date.now();
  for (let id = 0; id < 500; ) {
    const batch = [];
    while (batch.length < size && id < 500)
      batch.push(lookUp(id++));
    await Promise.all(batch);
  }
  const s = (Date.now() - start) / 1000;
  console.log(`by ${size}: ${Math.round(s)} s`);
}
async function main(sizes) {
  for (const size of sizes)
    await inBatches(Number(size));
}
const given = process.argv.slice(2);
main(given.length ? given : [1, 2, 10, 100, 500]);

// @note One at a time takes 500 s, which is 8 min 20 s, and the loop sleeps through nearly all of it.
// @note Waits overlap for free: batches of k take 500 / k seconds.
// @note Batch sizes can be given as arguments: loopscope FILE -- 100
// @question How long do all 500 lookups take when they start at once?
