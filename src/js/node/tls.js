'use strict';
// There is no TLS. Packages for HTTP load this module whether or not they use it.

const { defineUnsupported } = require('../support/errors');

defineUnsupported(module.exports, 'tls', [
  'Server',
  'TLSSocket',
  'checkServerIdentity',
  'connect',
  'createSecureContext',
  'createServer',
]);
