// @title Too much at once
let busy = 0;
const service = () =>
  new Promise((answer) => {
    if (busy === 50)
      return answer('no');
    busy++;
    setTimeout(function done() {
      busy--;
      answer('ok');
    }, 1000);
  });
async function lookUp(limit) {
  let users = 500;
  let refused = 0;
  async function lane() {
    while (users-- > 0)
      if (await service() === 'no')
        refused++;
  }
  const lanes = Array(limit).fill();
  await Promise.all(
    lanes.map(lane));
  console.log(limit, 'at once:',
    refused, 'refused');
}
lookUp(500)
  .then(() => lookUp(50));

// @summary A service takes 50 calls at a time. 500 at once are mostly refused;
//   a limiter gets them all through.
// @question 500 calls go at once to a service that takes 50. How many are
//   refused?
// @note [run lane] Each lane makes one call at a time, so the number of lanes
//   is the limit. 500 lanes are no limit at all.
// @note [print 500] Done in one second, but only because 450 calls were turned
//   away.
// @note [run done #51] Now there are 50 lanes. Each takes the next user as soon
//   as its own call is answered.
// @note [print 50 at] None is refused, and ten rounds take 10 s.
// @takeaway Node will happily start more than the other side can bear. Keep a
//   fixed number of calls in flight, as many as it allows.
// @try Use 51 lanes. Why are so many refused by one lane too many?
