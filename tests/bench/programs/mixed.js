// A long run with some of everything: N rounds of a timer, an await, an immediate and output.
const rounds = Number(process.argv[2] ?? 1000);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
function report(round) {
  console.log('round', round);
}
async function main() {
  for (let round = 0; round < rounds; round++) {
    await sleep(1 + (round % 5));
    setImmediate(report, round);
  }
}
main();
