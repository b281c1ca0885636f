'use strict';

const { defineLazy } = require('../support/lazy');

module.exports = defineLazy(
  { ...require('../core/timers'), ...require('../core/immediates') },
  { promises: () => require('./timers/promises') },
);
