'use strict';
// Node's built-in modules by name. The built-in NAME is the embedded module node/NAME.

const { codedError, unsupported } = require('../support/errors');

const engine = binding('engine');

const names = `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server
  _stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_wrap
  _stream_writable _tls_common _tls_wrap assert assert/strict async_hooks buffer child_process
  cluster console constants crypto dgram diagnostics_channel dns dns/promises domain events fs
  fs/promises http http2 https inspector inspector/promises module net os path path/posix
  path/win32 perf_hooks process punycode querystring readline readline/promises repl stream
  stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls
  trace_events tty url util util/types v8 vm wasi worker_threads zlib`.split(/\s+/);

const namesThatNeedPrefix = ['sea', 'test', 'test/reporters'];
const PREFIX = 'node:';

/** @param {unknown} specifier */
function isBuiltin(specifier) {
  if (typeof specifier !== 'string') return false;
  if (!specifier.startsWith(PREFIX)) return names.includes(specifier);
  const name = specifier.slice(PREFIX.length);
  return names.includes(name) || namesThatNeedPrefix.includes(name);
}

/** Whether a specifier can only mean a built-in, be there one of that name or not. */
const asksForBuiltin = (/** @type {string} */ specifier) =>
  specifier.startsWith(PREFIX) || isBuiltin(specifier);

/** @param {string} specifier */
const withPrefix = (specifier) => (specifier.startsWith(PREFIX) ? specifier : PREFIX + specifier);

/** @param {string} specifier @returns {any} */
function loadBuiltin(specifier) {
  if (!isBuiltin(specifier)) {
    throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  }
  const name = withPrefix(specifier).slice(PREFIX.length);
  const id = `node/${name}`;
  if (!engine.hasModule(id)) throw unsupported(`the built-in module '${name}'`);
  return require(id);
}

/** process.getBuiltinModule @param {string} specifier */
const getBuiltinModule = (specifier) => (isBuiltin(specifier) ? loadBuiltin(specifier) : undefined);

module.exports = { getBuiltinModule, names, isBuiltin, asksForBuiltin, withPrefix, loadBuiltin };
