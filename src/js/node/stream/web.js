'use strict';
// The web's streams.

module.exports = { ...require('web-streams-polyfill') };
