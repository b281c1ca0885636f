'use strict';

module.exports = require('../support/lazy').defineLazy(
  {},
  { inspect: () => require('../inspect/formatter').inspect },
);
