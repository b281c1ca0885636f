// JSON that cannot be read or written is described as V8 describes it.
const attempt = (work) => { try { work(); } catch (error) { console.log(`${error}`); } };
const texts = [
  '', undefined, {}, '{', "{'a':1}", '{"a":1,}', '{"a" 1}', '{"a":1 "b":2}', '{"a":1,"b" 2}', '[1,]', '[1 2]',
  'nul', 'nothing', '"open', '"a\nb"', '"\\x"', '"\\u12g4"', '-', '01', '1.', '1e', '{} {}',
  '<!DOCTYPE html><html><body></body></html>', '{"first":"one","second":two,"third":"three"}',
  '{"first":"one","second":2,"third":x}', '['.repeat(100),
];
for (const text of texts) attempt(() => JSON.parse(text));
attempt(() => JSON.parse('1', () => { throw new SyntaxError('from the reviver'); }));

class Link {}
for (const length of [0, 2, 5]) {
  const first = { name: 'first' };
  let last = first;
  for (let index = 0; index < length; index++) last = (last.next = [new Link()])[0];
  last.back = first;
  attempt(() => JSON.stringify({ first }));
}
attempt(() => JSON.stringify({ big: 1n }));
