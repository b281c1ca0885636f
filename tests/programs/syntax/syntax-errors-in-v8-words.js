// Common mistakes get the message that V8 gives them.
const mistakes = [
  'let x = ;', 'foo(1, 2', 'foo(1 2)', 'foo(a, b;', 'console.log("a" b)', 'foo(() => { a b })', 'foo([1 2])',
  'if (x) {', '}', 'let a b', 'let a 1', 'x = { a: 1 b: 2 }', 'x "text"', 'x = "open', 'x = `open', 'x = /open',
  '/* open', 'x = 1a', 'x = @', 'x = “a”', 'const x', 'const x;', 'const { a };', 'let [a];', 'let a; let a',
  'function f(a) { let a }', 'return 1', 'break', 'continue', 'for (;;) { break nowhere }', 'a: a: ;', '1 = 2', 'a + b = c', 'a?.b = 1',
  'await fetch()', 'function f() { await g() }', 'function f() { const x = await g() }', 'f(await g())',
  'async function f() { [].forEach(() => { await g() }) }', 'function f() { for await (x of y); }',
  'import x from "y"', 'export default 1', 'export const a = 1', 'import.meta', 'function () {}', 'function f(a b) {}',
  'class A { constructor() {} constructor() {} }', 'class A { m() { this.#x } }', 'class A { constructor() { super() } }',
  'super.x', 'new.target', 'try {}', 'switch (x) { default: default: }', 'x = { a = 1 }', 'let let', 'var class', 'var enum',
  'else {}', 'x = (1, )', 'x = [1, 2', 'a ?? b || c', 'throw\n1', 'x = /(/', 'x = /a/gg', '(a, a) => 1',
  '[...a, b] = c', '"use strict"; with (x) {}', '"use strict"; "\\01"',
  '"use strict"; delete x', '"use strict"; let static', '"use strict"; eval = 1', 'if (x) const y = 1',
  'function f(a = 1) { "use strict" }', 'x = { get a(b) {} }', 'x = { set a() {} }', 'function* g() { yield = 1 }',
  'function f() { yield 1 }', 'for (let a = 1 of b);', 'x.1', 'x..y', 'x = 08n',
];
for (const text of mistakes) {
  try {
    (0, eval)(text);
    console.log(JSON.stringify(text), 'ran');
  } catch (error) {
    console.log(JSON.stringify(text), error.name, error.message);
  }
}
