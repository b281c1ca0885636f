// @title then, await, Promise.all
const dbCall = () =>
  new Promise((answer) => {
    setTimeout(answer, 1000);
  });
function withThen() {
  return dbCall().then(dbCall);
}
async function inTurn() {
  await dbCall();
  await dbCall();
}
async function together() {
  await Promise.all([dbCall(), dbCall()]);
}
async function time(way) {
  const start = Date.now();
  await way();
  const ms = Date.now() - start;
  console.log(way.name, Math.round(ms / 100) * 100, 'ms');
}
time(withThen)
  .then(() => time(inTurn))
  .then(() => time(together));

// @note then and await are the same waterfall: the second call starts when the first has answered.
// @note It is the calls that start the work. Promise.all only waits for both.
// @question Which of the three ways is the quickest, and by how much?
