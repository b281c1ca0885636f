'use strict';
// loopscope has no async hooks. The module loads, and each of its functions says so.

require('../support/errors').defineUnsupported(module.exports, 'async_hooks', [
  'AsyncLocalStorage',
  'AsyncResource',
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
]);
