'use strict';
// The `require` of embedded code. C runs this file first, with nothing but `exports`.

/**
 * Loads the module `firstId`, and returns its exports.
 * @param {string} firstId
 * @param {(id: string) => Function | undefined} compile
 * @param {typeof binding} [getBinding]
 */
function start(firstId, compile, getBinding) {
  const { apply } = Reflect;
  /** @type {Record<string, { exports: unknown }>} */
  const modules = Object.create(null);

  /** @param {string} id */
  function load(id) {
    if (id in modules) return modules[id].exports;
    const define = compile(id);
    if (!define) throw new Error(`loopscope does not support ${id.replace('node/', 'node:')}`);
    const module = { exports: {} };
    modules[id] = module;
    try {
      apply(define, module.exports, [module.exports, load, module, getBinding]);
    } catch (error) {
      // A stack overflow can end a load, which must be tried afresh next time.
      delete modules[id];
      throw error;
    }
    return module.exports;
  }

  return load(firstId);
}

exports.start = start;
