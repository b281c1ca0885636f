'use strict';
// A FormData as a body, and back.

const { Buffer } = require('../buffer/buffer');
const { Blob } = require('../web/blob');
const { File } = require('../web/file');
const { FormData } = require('./form-data');

/** @param {string} text */
const withCrlf = (text) => text.replace(/\r\n?|\n/g, '\r\n');
/** @param {string} text */
const escapeName = (text) => text.replace(/["\r\n]/g, encodeURIComponent);
/** @param {string} text */
const unescapeName = (text) => text.replace(/%22|%0D|%0A/g, decodeURIComponent);

/** Returns a Blob whose type names the boundary. @param {Iterable<[string, string | File]>} form */
function encodeForm(form) {
  const digits = `${Math.floor(Math.random() * 1e11)}`.padStart(12, '0');
  const boundary = `----formdata-undici-${digits}`;
  const parts = Array.from(form).flatMap(([name, value]) => {
    const start = `--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(name)}"`;
    if (typeof value === 'string') return [`${start}\r\n\r\n${withCrlf(value)}\r\n`];
    const type = value.type || 'application/octet-stream';
    const rest = `; filename="${escapeName(value.name)}"\r\nContent-Type: ${type}\r\n\r\n`;
    return [start + rest, value, '\r\n'];
  });
  const type = `multipart/form-data; boundary=${boundary}`;
  return new Blob([...parts, `--${boundary}--\r\n`], { type });
}

const malformed = () => new TypeError('Failed to parse body as FormData.');

/** @param {string} part Its bytes, one to a character. @returns {[string, string | File]} */
function decodePart(part) {
  const headEnd = part.indexOf('\r\n\r\n');
  const head = Buffer.from(part.slice(0, headEnd), 'latin1').toString();
  const name = /;\s*name="([^"]*)"/i.exec(head)?.[1];
  if (headEnd < 0 || name === undefined) throw malformed();
  const bytes = Buffer.from(part.slice(headEnd + 4), 'latin1');
  const filename = /;\s*filename="([^"]*)"/i.exec(head)?.[1];
  if (filename === undefined) return [unescapeName(name), bytes.toString()];
  const type = /^content-type:\s*(.*)/im.exec(head)?.[1] ?? 'text/plain';
  return [unescapeName(name), new File([bytes], unescapeName(filename), { type })];
}

/** @param {any} bytes A Buffer. @param {string} type @returns {Iterable<[string, string | File]>} */
function decodeEntries(bytes, type) {
  if (/^application\/x-www-form-urlencoded\b/i.test(type)) {
    return new (require('../web/url').URLSearchParams)(bytes.toString());
  }
  if (!/^multipart\/form-data\b/i.test(type)) {
    throw new TypeError(
      'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".',
    );
  }
  const boundary = /;\s*boundary="?([^";]+)/i.exec(type)?.[1];
  const parts = `\r\n${bytes.toString('latin1')}`.split(`\r\n--${boundary}`).slice(1);
  if (!parts.pop()?.startsWith('--')) throw malformed();
  return parts.map(decodePart);
}

/** @param {Uint8Array} bytes A Buffer. @param {string} type */
function decodeForm(bytes, type) {
  const form = new FormData();
  for (const [name, value] of decodeEntries(bytes, type)) form.append(name, value);
  return form;
}

module.exports = { encodeForm, decodeForm };
