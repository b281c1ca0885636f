'use strict';
// Questions that tests ask of a trace's events.

const ofKind = (events, kind) => events.filter((event) => event.e === kind);

/** All that was printed to a descriptor. */
function printed(events, fd = 1) {
  return ofKind(events, 'output')
    .filter((event) => event.fd === fd)
    .map((event) => event.text)
    .join('');
}

/** The event that printed this line. */
function outputOf(events, line) {
  return ofKind(events, 'output').find((event) => event.text === `${line}\n`);
}

/** The time of an event, in whole milliseconds. */
const millisecondOf = (event) => Math.floor(event.t / 1000);

/** The call stack at an event, outermost first, as "name:line". */
function stackAt(events, target) {
  const stack = [];
  for (const event of events.slice(0, events.indexOf(target))) {
    if (event.e === 'call') stack.push({ name: event.name, line: event.line });
    else if (event.e === 'return') stack.pop();
    else if (event.e === 'line') stack.at(-1).line = event.line;
  }
  return stack.map(({ name, line }) => `${name}:${line}`);
}

/** The phase that an event is in. */
function phaseAt(events, target) {
  return ofKind(events.slice(0, events.indexOf(target)), 'phase').at(-1).name;
}

/** For each load: its requests' statuses, errors and milliseconds, in the order of their ends. */
function loadFigures(events) {
  const starts = new Map(ofKind(events, 'request').map((event) => [event.id, event]));
  return ofKind(events, 'load').map(({ id, t }) => {
    const ends = ofKind(events, 'request.end').filter((end) => starts.get(end.id).load === id);
    const seconds = (ends.at(-1)?.t - t) / 1e6;
    return {
      statuses: ends.flatMap((end) => end.status ?? []),
      errors: ends.flatMap((end) => end.error ?? []),
      latencies: ends.map((end) => (end.t - starts.get(end.id).t) / 1000),
      seconds,
      perSecond: ends.length / seconds,
    };
  });
}

module.exports = { ofKind, printed, outputOf, millisecondOf, stackAt, phaseAt, loadFigures };
