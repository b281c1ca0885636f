'use strict';
// Marks, measures and timed functions.

const { now } = require('../core/clock');
const { checkObject, checkType, codedError } = require('../support/errors');
const { DOMException } = require('../web/dom-exception');
const { defineInterface } = require('../web/interface');
const { PerformanceEntry, PerformanceObserverEntryList, kept, publish } = require('./timeline');

/** The time of the latest mark of each name. @type {Map<string, number>} */
const markTimes = new Map();

/** @param {unknown} detail */
const copyOf = (detail) =>
  detail == null ? null : require('../web/structured-clone').structuredClone(detail);

/** @param {number} time */
function checkTime(time) {
  if (time >= 0) return time;
  throw codedError(
    TypeError,
    'ERR_PERFORMANCE_INVALID_TIMESTAMP',
    `${time} is not a valid timestamp`,
  );
}

class PerformanceMark extends PerformanceEntry {
  /** @param {unknown} name @param {{ startTime?: number, detail?: unknown }} [options] */
  constructor(name, options = undefined) {
    if (options != null) checkObject(options, 'options');
    const startTime = options?.startTime ?? now();
    checkType(startTime, 'number', 'startTime');
    checkTime(startTime);
    super({
      name: `${name}`,
      entryType: 'mark',
      startTime,
      duration: 0,
      detail: copyOf(options?.detail),
    });
    markTimes.set(this.name, startTime);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @param {unknown} point A time, or the name of a mark. */
function timeOf(point) {
  if (point === undefined) return undefined;
  const time = typeof point === 'number' ? checkTime(point) : markTimes.get(`${point}`);
  if (time !== undefined) return time;
  throw new DOMException(`The "${point}" performance mark has not been set`, 'SyntaxError');
}

/** @template {PerformanceEntry} Entry @param {Entry} entry */
function keep(entry) {
  kept.add(entry);
  publish(entry);
  return entry;
}

/** @param {unknown} name @param {object} [options] */
const mark = (name, options) => keep(new PerformanceMark(name, options));

/** @param {string} name @param {any} [startOrOptions] @param {unknown} [endMark] */
function measure(name, startOrOptions, endMark) {
  checkType(name, 'string', 'name');
  const options =
    typeof startOrOptions === 'object' ? { ...startOrOptions } : { start: startOrOptions };
  const { duration } = options;
  const start = timeOf(options.start);
  const hasLength = duration !== undefined;
  const end =
    timeOf(endMark ?? options.end) ?? (hasLength && start !== undefined ? start + duration : now());
  const startTime = start ?? (hasLength && options.end !== undefined ? end - duration : 0);
  const detail = copyOf(options.detail);
  return keep(
    new PerformanceMeasure({
      name,
      entryType: 'measure',
      startTime,
      duration: end - startTime,
      detail,
    }),
  );
}

/** @param {'mark' | 'measure'} type @param {unknown} name Undefined for all. */
function clear(type, name) {
  for (const entry of kept) {
    if (entry.entryType !== type || (name !== undefined && entry.name !== `${name}`)) continue;
    kept.delete(entry);
    if (type === 'mark') markTimes.delete(entry.name);
  }
}

/**
 * @param {Function} original
 * @param {{ histogram?: { record(nanoseconds: number): void } }} options
 */
function timerify(original, { histogram } = {}) {
  checkType(original, 'function', 'fn');
  const { name, length } = original;

  /** @this {unknown} @param {unknown[]} operands */
  function timerified(...operands) {
    const startTime = now();
    function publishTiming() {
      const duration = now() - startTime;
      histogram?.record(Math.max(1, Math.ceil(duration * 1e6)));
      publish(
        new PerformanceEntry({
          name,
          entryType: 'function',
          startTime,
          duration,
          detail: operands,
        }),
      );
    }
    const result = new.target
      ? Reflect.construct(original, operands)
      : Reflect.apply(original, this, operands);
    if (!new.target && typeof result?.finally === 'function') return result.finally(publishTiming);
    publishTiming();
    return result;
  }
  return Object.defineProperties(timerified, {
    name: { value: `timerified ${name}` },
    length: { value: length },
  });
}

const entries = () => new PerformanceObserverEntryList([...kept]);

defineInterface(PerformanceMark);
defineInterface(PerformanceMeasure);

module.exports = { PerformanceMark, PerformanceMeasure, mark, measure, clear, timerify, entries };
