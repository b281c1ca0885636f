// Errors that the engine throws are in V8's words, and on the line that V8 gives.
'use strict';
class Account {
  #balance = 0;
  #audit() {}
  get owner() { return 'Ann'; }
  static read(other) { return other.#balance; }
  static write(other) { other.#balance = 1; }
  static audit(other) { other.#audit(); }
  close() { this.archive(); }
}
const nothing = () => undefined;
const cases = [
  () => missing,
  () => missing(1),
  () => { missing = 1; },
  () => { const user = null; return user.name; },
  () => { const user = {}; return user.address.street.length; },
  () => { const user = {}; user.address.street = 'x'; },
  () => { const grid = [[1]]; for (let row = 0; row < 2; row++) { const column = 0; grid[row][column]; } },
  () => nothing()[0],
  () => nothing().then(() => {}),
  () => { const user = {}; user['profile'].save(); },
  () => { const list = [{}]; list[0].save(1, 2); },
  () => { const list = []; list.map(nothing).flatten(); },
  () => nothing()(),
  () => 'text'.reverse(),
  () => new Map().push(1),
  () => new Account().close(),
  () => { const user = {}; user?.save(); },
  () => { const Arrow = () => {}; new Arrow(); },
  () => { const models = {}; new models.User(); },
  () => { const user = {}; for (const field of user) field; },
  () => { const page = {}; for (const item of page.items) item; },
  () => { for (const item of nothing()) item; },
  () => { for (const [key] of [1]) key; },
  () => { const count = 5; return [...[1], ...count]; },
  () => { let values; return Math.max(...values); },
  () => { const pair = {}; const [first] = pair; },
  () => { const [first] = nothing(); },
  () => (([first]) => first)(),
  () => { const request = {}; const { name } = request.body; },
  () => { const user = null; const { name, age } = user; },
  () => { const { name } = nothing(); },
  () => { const user = {}; const { address: { street } } = user; },
  () => (function greet({ name }) { return name; })(),
  () => new Set(5),
  () => new Map([1]),
  () => { const ready = 1; const sum = [ready, late]; const late = 2; },
  () => { const early = 1; const read = () => [early, late]; read(); const late = 2; },
  () => { call(); const call = () => {}; },
  () => { const total = 0; total += 1; },
  () => { for (const index = 0; index < 2; index++); },
  () => { const settings = Object.freeze({ port: 1 }); settings.port = 2; },
  () => { const settings = Object.freeze({ port: 1 }); settings.host = 'x'; },
  () => { const settings = Object.freeze({ port: 1 }); delete settings.port; },
  () => { const list = Object.freeze([1, 2]); list.push(3); },
  () => { const list = Object.freeze([1, 2]); list[0] = 3; },
  () => { const account = new Account(); account.owner = 'Bob'; },
  () => { const word = 'abc'; word[0] = 'x'; },
  () => Object.defineProperty(Object.freeze({ id: 1 }), 'id', { value: 2 }),
  () => Object.keys(nothing()),
  () => Object.entries(null),
  () => Account(),
  () => Map(),
  () => new (class extends Account { constructor() { this.id = 1; } })(),
  () => { const Base = {}; class Child extends Base {} },
  () => Account.read({}),
  () => Account.write({}),
  () => Account.audit({}),
  () => 1n + 1,
  () => 2n * 2,
  () => BigInt(1.5),
  () => Math.abs(1n),
  () => 'id: ' + Symbol.iterator,
  () => String(Object.create(null)),
  () => new Array(-1),
  () => (1).toFixed(101),
  () => 'a'.repeat(-1),
  () => [].reduce((sum, item) => sum + item),
  () => [1].map(),
  () => [2, 1].sort(1),
  () => { const word = 'abc'; return 'length' in word; },
  () => ({}) instanceof ({}),
  () => new Date('never').toISOString(),
  () => new RegExp('('),
  () => decodeURIComponent('%'),
  () => new WeakMap().set('key', 1),
  () => { new Proxy({}, { set: () => false }).age = 1; },
  () => new Proxy(1, {}),
  () => new Promise(),
  () => Promise(),
  () => Promise.all(5),
  () => { const cycle = Promise.resolve().then(() => cycle); return cycle; },
  async () => (await nothing()).name,
  async () => { const { data } = await nothing(); },
  async () => { const [first] = await nothing(); },
  async () => { const reply = {}; await reply.json(); },
  async () => { const reply = {}; reply.send(await 1); },
  async () => (await {}).json(),
  async () => { const rows = {}; for await (const row of rows) row; },
  async () => { const total = await 1; total = await 2; },
  async () => { for (const row of await nothing()) row; },
];

const placeOf = ({ stack }) => /engine-messages\.js:(\d+):\d+/.exec(stack)?.[1];
(async () => {
  for (const work of cases) {
    await null;
    try {
      await work();
    } catch (error) {
      console.log(placeOf(error), `${error.name}: ${error.message}`);
    }
  }
})();
