const { show } = require('./support/report');
const { PerformanceObserver, createHistogram, monitorEventLoopDelay } = require('perf_hooks');
const observer = new PerformanceObserver((list) => {
  console.log('observed', list.getEntries().map(({ entryType, name }) => `${entryType} ${name}`).sort());
  observer.disconnect();
});
observer.observe({ entryTypes: ['measure', 'function'] });
const histogram = createHistogram();
for (const value of [1, 2, 3, 4, 100]) histogram.record(value);
show([
  () => performance.mark('a', { startTime: 1, detail: { n: 1 } }),
  () => performance.mark('b', { startTime: 4 }).toJSON(),
  () => performance.measure('a to b', 'a', 'b'),
  () => performance.measure('by length', { end: 'b', duration: 1 }).startTime,
  () => performance.measure('missing', 'c'),
  () => performance.getEntriesByType('mark').map((entry) => entry.name),
  () => (performance.clearMarks('a'), performance.getEntries().map((entry) => entry.name)),
  () => performance.timerify(function double(n) { return 2 * n; })(4),
  () => Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000,
  () => [histogram.count, histogram.min, histogram.max, histogram.mean, histogram.percentile(50)],
]);
setImmediate(() => console.log('immediate'));

const delay = monitorEventLoopDelay({ resolution: 5 });
delay.enable();
setTimeout(() => {
  for (const end = Date.now() + 40; Date.now() < end; );
  setTimeout(() => console.log(delay.disable(), delay.max > 35e6), 15);
}, 25);
