// Imports are live, are not methods, and give way to local names. This module imports itself.
import nameless, { count, bump as increase, self as whoIsThis, 'two words' as words } from './module-bindings.mjs';
import * as all from './module-bindings.mjs'
export let total = 0
export { total as count, total as 'two words', all };
export function bump() { total++; }
export function self() { return this; }
export default async function () { return 'default'; }
export * as path from 'node:path';

increase()
whoIsThis`tag`
console.log(count, { count, words }, whoIsThis(), eval('count + 1'), nameless.name, await nameless());
console.log(((count) => count)('parameter'), ((value = count) => { var count = 5; return value; })());
try { count = 1; } catch (error) { console.log(error.name); }
try { ({ count } = {}); } catch (error) { console.log(error.name); }
console.log(Object.keys(all), all.all === all, this, typeof arguments, typeof import.meta.url);
for await (const value of [count]) console.log(value);
