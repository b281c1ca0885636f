'use strict';
// Node's streams as the web's, and the other way round. Each side's back-pressure reaches the other.

const { Duplex, Readable, Writable, finished } = require('../node/stream');
const { ReadableStream, WritableStream } = require('web-streams-polyfill');
const { AbortError, invalidArgType } = require('../support/errors');

/** @typedef {(error?: any) => void} Done */

/** @param {unknown} value @param {Function} Class @param {string} name */
function checkInstance(value, Class, name) {
  if (!(value instanceof Class)) throw invalidArgType(name, `an instance of ${Class.name}`, value);
}

/** To the web, a stream that closes early was aborted. @param {any} error */
const reasonOf = (error) =>
  error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(error) : error;

/** @param {any} source @param {{ strategy?: any }} [options] */
function readableToWeb(source, options) {
  checkInstance(source, Readable, 'streamReadable');
  const isBytes = !source.readableObjectMode;
  let isCancelled = false;
  return new ReadableStream(
    {
      start(/** @type {any} */ controller) {
        source.pause();
        finished(source, { writable: false }, (/** @type {unknown} */ error) => {
          if (error) controller.error(reasonOf(error));
          else if (!isCancelled) controller.close();
        });
        source.on('data', (/** @type {any} */ chunk) => {
          if (isCancelled) return;
          controller.enqueue(isBytes && typeof chunk !== 'string' ? new Uint8Array(chunk) : chunk);
          if (controller.desiredSize <= 0) source.pause();
        });
      },
      pull: () => void source.resume(),
      cancel(/** @type {unknown} */ reason) {
        isCancelled = true;
        source.destroy(reason ?? new AbortError(undefined));
      },
    },
    options?.strategy ?? {
      highWaterMark: source.readableHighWaterMark,
      size: (/** @type {any} */ chunk) => (isBytes ? chunk.length : 1),
    },
  );
}

/** @param {any} sink */
function writableToWeb(sink) {
  if (typeof sink?.write !== 'function') checkInstance(sink, Writable, 'streamWritable');
  /** What waits for room or for the end. @type {{ resolve: Function, reject: Function } | undefined} */
  let waiter;
  const wait = () => new Promise((resolve, reject) => (waiter = { resolve, reject }));
  return new WritableStream({
    start(/** @type {any} */ controller) {
      sink.on('drain', () => waiter?.resolve());
      finished(sink, { readable: false }, (/** @type {unknown} */ error) => {
        if (!error) return waiter?.resolve();
        waiter?.reject(reasonOf(error));
        controller.error(reasonOf(error));
      });
    },
    write: (/** @type {unknown} */ chunk) => (sink.write(chunk) ? undefined : wait()),
    close() {
      if (sink.writableEnded) return undefined;
      sink.end();
      return wait();
    },
    abort: (/** @type {unknown} */ reason) => void sink.destroy(reason ?? new AbortError(reason)),
  });
}

/** @param {Promise<unknown>} promise @param {Done} done */
function callWhenSettled(promise, done) {
  // From a tick, so that what `done` throws is an uncaught exception and not a rejection.
  const { nextTick } = require('../core/callbacks');
  promise.then(
    () => nextTick(done),
    (error) => nextTick(done, error ?? new AbortError(error)),
  );
}

/** @param {any} reader */
const readingFrom = (reader) => ({
  /** @this {any} */
  read() {
    reader.read().then(
      (/** @type {any} */ { done, value }) => this.push(done ? null : value),
      (/** @type {unknown} */ error) => this.destroy(error),
    );
  },
});

/** @param {any} writer */
const writingTo = (writer) => ({
  /** @param {unknown} chunk @param {string} _encoding @param {Done} done */
  write: (chunk, _encoding, done) => callWhenSettled(writer.write(chunk), done),
  final: (/** @type {Done} */ done) => callWhenSettled(writer.close(), done),
});

/** @param {any} Class @param {object | undefined} options @param {{ reader?: any, writer?: any }} ends */
function fromWeb(Class, options, { reader, writer }) {
  const stream = new Class({
    ...options,
    ...(reader && readingFrom(reader)),
    ...(writer && writingTo(writer)),
    /** @param {unknown} error @param {Done} done */
    destroy(error, done) {
      const stopping = Promise.allSettled([reader?.cancel(error), writer?.abort(error)]);
      callWhenSettled(stopping, () => done(error));
    },
  });
  for (const end of [reader, writer]) {
    end?.closed.catch((/** @type {unknown} */ error) => stream.destroy(error));
  }
  return stream;
}

/** @param {any} stream @param {string} name */
function readerOf(stream, name) {
  checkInstance(stream, ReadableStream, name);
  return stream.getReader();
}

/** @param {any} stream @param {string} name */
function writerOf(stream, name) {
  checkInstance(stream, WritableStream, name);
  return stream.getWriter();
}

/** @type {Record<string, Record<string, (stream: any, options?: any) => any>>} */
module.exports = {
  Readable: {
    toWeb: readableToWeb,
    fromWeb: (stream, options) =>
      fromWeb(Readable, options, { reader: readerOf(stream, 'readableStream') }),
  },
  Writable: {
    toWeb: writableToWeb,
    fromWeb: (stream, options) =>
      fromWeb(Writable, options, { writer: writerOf(stream, 'writableStream') }),
  },
  Duplex: {
    toWeb: (stream) => ({ writable: writableToWeb(stream), readable: readableToWeb(stream) }),
    fromWeb: (pair, options) =>
      fromWeb(Duplex, options, {
        reader: readerOf(pair?.readable, 'pair.readable'),
        writer: writerOf(pair?.writable, 'pair.writable'),
      }),
  },
};
