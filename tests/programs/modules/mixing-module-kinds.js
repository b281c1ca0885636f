// Each kind of module can load the other, and a plain .js file is judged by its syntax.
const fs = require('fs');
const path = require('path');

const files = {
  'modern.js': 'export default 1; export const two = 2;',
  'named.mjs': 'export const only = 1;',
  'chosen.mjs': 'const value = [1]; export { value as "module.exports" };',
  'waits.js': 'await 0; console.log("waited", typeof module);',
  'old.js': 'exports.a = 1; module.exports.b = 2; exports[["c"]] = 3; setTimeout(() => exports.a++);',
  'passes.cjs': 'module.exports = require("./old.js");',
  'data.json': '\uFEFF{ "list": [1] }',
  'loops.mjs': 'import "./back.cjs";',
  'back.cjs': 'try { require("./loops.mjs") } catch (error) { console.log(error.code) }',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(name, text);
const at = (name) => path.resolve(name);

console.log(require(at('modern.js')), require(at('named.mjs')), require(at('chosen.mjs')));
try {
  require(at('waits.js'));
} catch (error) {
  console.log(error.code);
}
require(at('loops.mjs'));

(async () => {
  console.log((await import(at('named.mjs'))) === require(at('named.mjs')));
  console.log((await import(at('named.mjs?again'))) === require(at('named.mjs')));
  await import(at('waits.js?again'));
  const passed = await import(at('passes.cjs'));
  await new Promise((resolve) => setTimeout(resolve, 5));
  console.log(passed, passed.default === require(at('old.js')));
  const json = await import(at('data.json'), { with: { type: 'json' } });
  console.log(json, json.default === require(at('data.json')));
})();
