// Siblings go on past a module that awaits, a cycle ends as one, and a failure is remembered.
import fs from 'node:fs';

const say = (text) => `console.log('${text}');`;
const sleep = (ms) => `await new Promise((resolve) => setTimeout(resolve, ${ms}));`;
const files = {
  root: `import './left.mjs'; import './right.mjs'; import './quick.mjs'; ${say('root')}`,
  left: `import './slow.mjs'; import './root.mjs'; ${say('left')}`,
  right: `import './slow.mjs'; ${say('right starts')} await 0; ${say('right ends')}`,
  slow: `${say('slow starts')} ${sleep(5)} ${say('slow ends')}`,
  quick: `${say('quick')} process.nextTick(() => { ${say('tick')} });`,
  fails: `${say('fails')} await 0; throw new Error('late');`,
  first: `import './fails.mjs'; ${say('never')}`,
  second: `import './first.mjs'; ${say('never')}`,
  hen: `import { egg, lay } from './egg.mjs'; export let hen = 1; export function cluck() { return 'hoisted'; }
    lay(); console.log('eggs', egg);`,
  egg: `import { hen, cluck } from './hen.mjs'; export let egg = 0; export const lay = () => (egg += hen);
    console.log(cluck()); try { hen } catch (error) { console.log(error.name); }`,
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${name}.mjs`, text);
const load = (name) => import(`${process.cwd()}/${name}.mjs`);

await load('root');
await load('hen');
const errors = [];
for (const name of ['first', 'second', 'fails']) errors.push(await load(name).catch((e) => e));
console.log(errors[0].message, new Set(errors).size);
