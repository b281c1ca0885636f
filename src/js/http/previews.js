'use strict';
// A variable that holds a message is shown by its first line, and not by its inner fields.

const { definePreview } = require('../language/preview');
const { peek } = require('../language/proxies');

/** @param {Function} Class @param {string[]} keys Those of its strings and numbers to show. */
function previewBy(Class, keys) {
  definePreview(Class.prototype, (message, name) => {
    let text = name;
    for (let index = 0; index < keys.length; index++) {
      const value = peek(message, keys[index]);
      if (value && (typeof value === 'string' || typeof value === 'number')) text += ` ${value}`;
    }
    return text;
  });
}

module.exports = { previewBy };
