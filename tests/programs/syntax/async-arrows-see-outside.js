// An async arrow function has the this, arguments, new.target and super of the code round it.
class Base {
  constructor(name) { this.name = name; }
  greet() { return `hello ${this.name}`; }
  get size() { return this.name.length; }
}
class Derived extends Base {
  constructor() {
    const early = async () => { await null; return [this.name, new.target.name, arguments[0]]; };
    early().then(console.log);
    (async () => super('derived'))();
    this.later = async () => async () => { super.extra = await super.size; return [super.greet(), this.extra]; };
  }
  field = async () => this.name;
}
const made = new Derived('first argument');
made.later().then((inner) => inner()).then(console.log);
made.field.call({}).then(console.log);

function sloppy() {
  var yield = 'a variable';
  return (async () => ({ yield, first: eval('arguments[0]'), own: (function () { return arguments.length; })() }))();
}
sloppy('given').then(console.log);

const noSemicolon = async () => {}
['next line'].forEach((text) => console.log(text));
(async () => {
  let count = 1
  await count++
  (console.log)(count, await
    'operand on the next line', -await 2, (await 2) ** await 3)
})();
