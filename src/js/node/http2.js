'use strict';
// There is no HTTP/2. Packages for HTTP load this module, and read the names of its pseudo-headers,
// whether or not they use it.

const { defineUnsupported } = require('../support/errors');

module.exports = {
  constants: {
    HTTP2_HEADER_AUTHORITY: ':authority',
    HTTP2_HEADER_METHOD: ':method',
    HTTP2_HEADER_PATH: ':path',
    HTTP2_HEADER_SCHEME: ':scheme',
    HTTP2_HEADER_STATUS: ':status',
  },
};

defineUnsupported(module.exports, 'http2', [
  'Http2ServerRequest',
  'Http2ServerResponse',
  'connect',
  'createSecureServer',
  'createServer',
]);
