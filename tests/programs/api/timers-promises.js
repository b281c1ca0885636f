const { countMicrotasks } = require('./support/report');
const timers = require('timers/promises');
const { promisify } = require('util');

// Counts from inside the same phase, by a timer or immediate that was queued just before.
const after = (schedule, label, wait) =>
  new Promise((resolve) => {
    const controller = new AbortController();
    const promise = wait(controller.signal);
    schedule(() => {
      controller.abort('stop');
      resolve(countMicrotasks(label, promise));
    });
  });

async function main() {
  console.log(promisify(setTimeout) === timers.setTimeout, promisify(setImmediate) === timers.setImmediate);
  console.log(await timers.setTimeout(1, 'a'), await timers.setImmediate('b'));
  console.log(await timers.scheduler.wait(1), await timers.scheduler.yield());
  await timers.setTimeout('1').catch((error) => console.log(error.message));
  await countMicrotasks('aborted before', timers.setTimeout(1, 0, { signal: AbortSignal.abort() }));
  await after(setImmediate, 'aborted timeout', (signal) => timers.setTimeout(1000, 0, { signal }));
  await after(setImmediate, 'aborted interval', (signal) => timers.setInterval(1000, 0, { signal }).next());

  const controller = new AbortController();
  let count = 0;
  try {
    for await (const value of timers.setInterval(5, 'tick', { signal: controller.signal })) {
      console.log(value);
      if (++count === 3) controller.abort('enough');
    }
  } catch (error) {
    console.log(error.name, error.message, error.cause);
  }
  timers.setTimeout(5000, 'must not keep the process alive', { ref: false }).then(console.log);
}
main();
