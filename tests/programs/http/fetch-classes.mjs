// Headers, Request and Response by themselves.
const url = 'http://127.0.0.1:3000/a?b#c';

const cases = [
  () => new Headers([['b', '1'], ['A', ' 2 '], ['B', '3']]),
  () => [...new Headers([['set-cookie', 'x'], ['set-cookie', 'y'], ['A', '1']])],
  () => new Headers({ 'a b': 1 }),
  () => new Headers({ a: '€' }),
  () => new Headers([['a']]),
  () => new Headers().append('a'),
  () => new Request(url, { method: 'put', headers: { a: 1 } }),
  () => new Request('/relative'),
  () => new Request(url, { body: 'x' }),
  () => new Request(url, { method: 'TRACE' }),
  () => new Request(url, { method: 'POST', body: new ReadableStream() }),
  async () => {
    const first = new Request(url, { method: 'POST', body: '{"a":1}' });
    const second = new Request(first.clone());
    const third = new Request(first);
    return [first.bodyUsed, await second.json(), await third.text()];
  },
  () => new Response(null, { status: 404, statusText: 'Gone' }),
  () => new Response('x', { status: 204 }),
  () => new Response('x', { status: 99 }),
  () => new Response('\ufeffmarked').text(),
  () => new Response(new Uint16Array([1, 2])).arrayBuffer(),
  () => new Response('x').blob(),
  () => new Response('x').formData(),
  () => new Response(new URLSearchParams('a=1&a=2&b=3')).formData(),
  () => Response.json({ a: 1 }, { status: 201 }).headers,
  () => Response.redirect(url).headers.set('a', 1),
  () => Response.error().type,
  async () => (await fetch('data:text/plain;base64,aGk=')).text(),
  () => fetch('other://place'),
];

for (const attempt of cases) {
  try {
    console.log(await attempt());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}
