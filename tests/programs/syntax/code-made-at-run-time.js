// eval and the function constructors take async code, and keep their values, scopes and text.
const GeneratorFunction = function* () {}.constructor;
const AsyncGeneratorFunction = async function* () {}.constructor;

console.log(eval('1; async function local() { return "local"; }'), eval('2; try { throw 0 } catch (e) {}'));
console.log(eval('3; do { 4; continue; } while (false)'), eval('5; while (false);'), eval('try { throw [6] } catch ([n]) { n }'));
console.log(local() instanceof Promise, String(eval('(function  kept ( ) { for (;;); })')));
(0, eval)('async function shared() { return await "global"; }');
globalThis.shared().then(console.log);

console.log(eval === globalThis.eval, eval.name, eval.length, ['1 + 1'].map(eval), eval(), eval(...['"spread"']));
const add = new Function('a', 'b = 2', 'return [a + b, typeof anonymous] // comment');
console.log(add(1), add.name, add.length, JSON.stringify(String(add)), add instanceof Function, add.constructor === Function);
console.log([...GeneratorFunction('n', 'yield n')(7)], Object.getPrototypeOf(GeneratorFunction) === Function);
new AsyncGeneratorFunction('yield await 8')().next().then(console.log);
Function('return import("node:path")')().then((path) => console.log(typeof path.join));

class Callable extends Function {}
console.log(new Callable('return 9') instanceof Callable, Function.length, Function.prototype.constructor.name);
for (const parts of [['/*', '*/){'], ['}, function () {'], ['a b', '']]) {
  try { Function(...parts); } catch (error) { console.log(error.name); }
}

const asked = [];
const everything = new Proxy({}, { has: (_, key) => asked.push(key), get: (_, key) => (key === 'answer' ? 42 : undefined) });
console.log(Function('scope', 'with (scope) { for (;;) return answer; }')(everything), asked);
