'use strict';
// The engine's prototypes for async functions. Only code that is not lowered can reach them.

const [asyncFunctionPrototype, asyncGeneratorFunctionPrototype] = binding('engine')
  .evaluate('[async function () {}, async function* () {}]', 'node:internal/prototypes')
  .map(Object.getPrototypeOf);

const asyncGeneratorPrototype = asyncGeneratorFunctionPrototype.prototype;

module.exports = {
  asyncFunctionPrototype,
  asyncGeneratorFunctionPrototype,
  asyncGeneratorPrototype,
};
