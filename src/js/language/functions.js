'use strict';
// What the runtime knows about a function object.

const { label } = require('../core/journal');

/**
 * Returns the label under which a task that will call `callback` is shown.
 * @param {Function} callback
 */
function labelOf(callback) {
  return label(callback.name);
}

module.exports = { labelOf };
