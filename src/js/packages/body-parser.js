'use strict';
// It comes with Express, and older programs ask for it by name.

module.exports = require('body-parser');
