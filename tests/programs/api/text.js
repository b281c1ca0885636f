const { show } = require('./support/report');
const bytes = (...values) => Uint8Array.from(values);
const streaming = new TextDecoder();
show([
  () => [new TextEncoder(), new TextDecoder('UTF8', { fatal: true })],
  () => new TextEncoder().encode('é\ud800'),
  () => new TextEncoder().encodeInto('a🎉€', new Uint8Array(6)),
  () => [new TextDecoder(), new TextDecoder('utf-8', { ignoreBOM: true })].map((decoder) => decoder.decode(bytes(0xef, 0xbb, 0xbf, 97)).length),
  () => [streaming.decode(bytes(97, 0xe2, 0x82), { stream: true }), streaming.decode(bytes(0xac, 0xe2))],
  () => new TextDecoder('utf-8', { fatal: true }).decode(bytes(0xff)),
  () => new TextDecoder('utf-16le').decode(bytes(0xff, 0xfe, 97, 0, 98).buffer),
  () => [...new TextDecoder('latin1').decode(bytes(0xe9, 0x80))].map((character) => character.codePointAt(0)),
  () => new TextDecoder('klingon'),
  () => [btoa('é?'), atob(' 6T 8=')],
  () => btoa('€'),
  () => atob('a'),
  () => atob('*'),
  () => new Blob(['a', bytes(98), new Blob(['c'])], { type: 'Text/Plain' }),
]);
new Blob(['hello']).slice(1, -1).text().then(console.log);
