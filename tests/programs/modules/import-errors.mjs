// A failed import says what Node says.
import fs from 'node:fs';

const here = process.cwd();
const files = {
  'one.mjs': 'export let same = 1;',
  'two.mjs': 'export let same = 2;',
  'both.mjs': 'export * from "./one.mjs"; export * from "./two.mjs";',
  'ambiguous.mjs': 'import { same } from "./both.mjs";',
  'lacks.mjs': 'console.log("never"); import { other } from "./one.mjs";',
  'lacks-default.mjs': 'export { default } from "./both.mjs";',
  'hidden.cjs': 'module.exports = (() => ({ hidden: 1 }))();',
  'from-commonjs.mjs': 'import { hidden } from "./hidden.cjs";',
  'no-extension.mjs': 'import "./guess";',
  'guess.js': '',
  'no-package.mjs': 'import "not-installed/file.js";',
  'no-alias.mjs': 'import "#alias";',
  'folder.mjs': 'import "./";',
  'requires.mjs': 'require("fs");',
  'untyped.mjs': 'import "./data.json";',
  'mistyped.mjs': 'import "./one.mjs" with { type: "json" };',
  'scheme.mjs': 'import "gopher:hole";',
  'data.json': '{}',
  'notes.txt': '',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(name, text);

for (const name of Object.keys(files)) {
  await import(`${here}/${name}`).catch((error) => {
    console.log(name, error.name, error.code, error.message.replaceAll(here, ''));
  });
}
console.log(Object.keys(await import(`${here}/both.mjs`)));
