// Variables are read for the trace without tripping over dead zones, getters or shadowed names.
const outer = 'outer';
for (const item of [1]) { const outer = item; console.log(outer); }
for (let round = 0; round < 1; round++) { let round = 'inner'; console.log(round); }
switch (2) {
  case 1: let skipped = 1;
  case 2: console.log('jumped over a declaration');
}
let reads = 0;
with ({ get outer() { return reads++; } }) { console.log('inside with'); console.log(reads); }

function blockFunction() {
  function pick() { return 'top'; }
  { function pick() { return 'block'; } }
  return pick();
}
function evalVar() {
  function pick() {}
  eval('var pick = "eval"');
  return pick;
}
console.log(blockFunction(), evalVar());

class Fields {
  static named = () => {};
  static Inner = class {};
  first = 1
  async method() {}
  ['second'] = (this.first++, this.first);
  static { var local = this.named.name; console.log(local, this.Inner.name); }
}
console.log(new Fields());
function* pairs() { const sent = yield (1, 2); console.log(sent, yield, yield* [3]); }
const paired = pairs();
console.log([1, 2, 3, 4].map((n) => paired.next(n).value));
try { throw"text"; } catch ({ length }) { console.log(length); }
