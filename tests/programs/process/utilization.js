const { eventLoopUtilization } = require('perf_hooks').performance;

console.log(eventLoopUtilization());
const { rss, heapTotal, heapUsed } = process.memoryUsage();
console.log(heapUsed < heapTotal, heapTotal < rss);
console.log(require('util').styleText('red', 'plain, since this is no terminal'));
console.log(require('module').wrap('code'));

setImmediate(() => {
  const start = eventLoopUtilization();
  setTimeout(() => {
    const rested = eventLoopUtilization();
    console.log('waiting', eventLoopUtilization(rested, start).utilization < 0.5);
    for (const end = Date.now() + 20; Date.now() < end; );
    console.log('blocking', eventLoopUtilization(rested).utilization);
  }, 100);
});
