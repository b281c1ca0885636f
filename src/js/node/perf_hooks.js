'use strict';
// The `perf_hooks` module.

const { defineLazy } = require('../support/lazy');

const timeline = () => require('../performance/timeline');
const timing = () => require('../performance/user-timing');
const histogram = () => require('../performance/histogram');

module.exports = defineLazy(
  { ...require('../performance/performance') },
  {
    PerformanceEntry: () => timeline().PerformanceEntry,
    PerformanceMark: () => timing().PerformanceMark,
    PerformanceMeasure: () => timing().PerformanceMeasure,
    PerformanceObserver: () => timeline().PerformanceObserver,
    PerformanceObserverEntryList: () => timeline().PerformanceObserverEntryList,
    monitorEventLoopDelay: () => histogram().monitorEventLoopDelay,
    createHistogram: () => histogram().createHistogram,
  },
);
