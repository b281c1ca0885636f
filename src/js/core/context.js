'use strict';
// What AsyncLocalStorage carries from the code that schedules a callback to the callback.
//
// Whatever holds a callback for later keeps `context.current` beside it, and puts that back inside
// the task that runs it. Every task starts with none, and there is none until a store is entered.

/** @typedef {ReadonlyMap<object, unknown> | undefined} Stores */

/** @type {{ current: Stores }} */
const context = { current: undefined };

module.exports = { context };
