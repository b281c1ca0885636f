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
  await Promise.all(
    [dbCall(), dbCall()]);
}
async function time(way) {
  const start = Date.now();
  await way();
  const ms = Date.now() - start;
  console.log(way.name,
    Math.round(ms / 100) * 100,
    'ms');
}
time(withThen)
  .then(() => time(inTurn))
  .then(() => time(together));

// @summary Two one-second calls take two seconds in turn, with then or with
//   await, and one second together.
// @question Which of the three ways is the quickest, and by how much?
// @note [run dbCall #2] The second call starts only now that the first has
//   answered: a waterfall.
// @note [await inTurn] await is the same waterfall in other words. The function
//   is set aside, and the loop is free.
// @note [await together] Both timers are already waiting. The calls started the
//   work; Promise.all only waits for it.
// @takeaway Start independent calls first, and await them afterwards.
//   Promise.all runs nothing, and when one call fails it cancels nothing.
// @try In inTurn(), keep both promises in variables, then await each. How long
//   does it take?
