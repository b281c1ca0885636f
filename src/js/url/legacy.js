'use strict';
// url.parse, url.format and url.resolve: the lenient API from before the URL standard.

const querystring = require('../node/querystring');
const { checkType } = require('../support/errors');

const SLASHED_PROTOCOL = /^(https?|ftp|gopher|file|wss?):$/;
/** Node escapes nothing in a path and query like this. */
const PLAIN_PATH = /^\/[^\s#?@]*(\?[^\s#]*)?$/;
const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href';

/** @param {string} text @param {RegExp} characters Printable or control ASCII. */
const escapeAll = (text, characters) =>
  text.replace(characters, (character) => {
    return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  });

/** @param {string} text @param {string} prefix */
const withPrefix = (text, prefix) => (text && !text.startsWith(prefix) ? prefix + text : text);

/** @param {any} parts */
function formatHost({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const user = auth ? `${querystring.escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  const needsBrackets = hostname.includes(':') && !hostname.startsWith('[');
  return user + (needsBrackets ? `[${hostname}]` : hostname) + (port ? `:${port}` : '');
}

/** @param {any} parts @returns {string} */
function format(parts) {
  const protocol = parts.protocol ? parts.protocol.replace(/:?$/, ':') : '';
  const host = formatHost(parts);
  const hasHostPart = parts.slashes || (SLASHED_PROTOCOL.test(protocol) && host);
  const pathname = escapeAll(parts.pathname || '', /[#?]/g);
  const search = withPrefix(parts.search || querystring.stringify(parts.query), '?');
  return [
    protocol,
    hasHostPart || protocol === 'file:' ? '//' : '',
    host,
    hasHostPart ? withPrefix(pathname, '/') : pathname,
    escapeAll(search, /#/g),
    withPrefix(parts.hash || '', '#'),
  ].join('');
}

class Url {
  constructor() {
    for (const field of FIELDS.split(' ')) Reflect.set(this, field, null);
  }
  format() {
    return format(this);
  }
  /** @param {string} relative */
  resolve(relative) {
    return resolve(this.format(), relative);
  }
}

/**
 * Fills in the user, host and port from the start of `text`, and returns the rest.
 * @param {any} url
 * @param {string} text
 */
function readAuthority(url, text) {
  const [whole, auth, host] = /^(?:([^/?#]*)@)?([^/?#\s"%';<>\\^`{|}]*)/.exec(text) ?? [];
  const [, hostname, port] = /^(.*?)(?::(\d*))?$/.exec(host.toLowerCase()) ?? [];
  const isAscii = !/[^ -~]/.test(hostname);
  const asciiName = isAscii ? hostname : require('url').domainToASCII(hostname);
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.port = port || null;
  url.host = asciiName + (port ? `:${port}` : '');
  url.hostname = asciiName.replace(/^\[(.*)]$/, '$1');
  return text.slice(whole?.length);
}

/** @param {any} url @param {string} text @param {boolean} parsesQuery */
function readPath(url, text, parsesQuery) {
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text) ?? [];
  const query = search?.slice(1) ?? null;
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = parsesQuery ? querystring.parse(query) : query;
  url.pathname = pathname || (url.hostname && SLASHED_PROTOCOL.test(url.protocol) ? '/' : null);
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
}

/** @param {any} input */
function parse(input, parsesQuery = false, slashesDenoteHost = false) {
  if (input instanceof Url) return input;
  checkType(input, 'string', 'url');
  /** @type {any} */
  const url = new Url();
  let rest = input
    .trim()
    .replace(/^[^?#]*/, (/** @type {string} */ start) => start.replaceAll('\\', '/'));

  url.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length);
  const isScript = url.protocol === 'javascript:';
  const mayHaveHost = url.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest);
  if (mayHaveHost && !isScript && rest.startsWith('//')) {
    url.slashes = true;
    rest = readAuthority(url, rest.slice('//'.length));
  } else if (url.protocol && !isScript && !SLASHED_PROTOCOL.test(url.protocol)) {
    rest = readAuthority(url, rest);
  }
  const isPlainPath = !url.protocol && !slashesDenoteHost && PLAIN_PATH.test(rest) && !url.slashes;
  readPath(
    url,
    isScript || isPlainPath ? rest : escapeAll(rest, /[\t\n\r "'<>\\^`{|}]/g),
    parsesQuery,
  );
  url.href = format(url);
  return url;
}

/**
 * Resolves by the URL standard, under a made-up scheme when `from` has none.
 * @param {string} from
 * @param {string} to
 */
function resolve(from, to) {
  const { URL } = require('../web/url');
  const { href, protocol, host } = new URL(to, new URL(from, 'relative:///'));
  if (protocol !== 'relative:') return href;
  if (host) return href.slice(protocol.length);
  const isRooted = from.startsWith('/') || to.startsWith('/');
  return href.slice((isRooted ? 'relative://' : 'relative:///').length);
}

module.exports = { Url, parse, format, resolve };
