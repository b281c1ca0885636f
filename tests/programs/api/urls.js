const { show } = require('./support/report');
const querystring = require('querystring');
const url = require('url');
const full = () => new URL('https://u:p@Bücher.example:8080/a/../b c?x=1&y=é#top');
for (const text of ['http://a:b@C.com:81/d e?e=1&e=2#f', '/a?b', '//host/a', 'mailto:me@x.org', 'file:///a', 'http://[::1]:3', 'http://a.com', '?q#', 'a\\b', '']) {
  console.log(JSON.stringify(url.parse(text)), url.parse(text, true).query);
}
show([
  () => full(),
  () => ({ a: { b: { c: full(), d: new URLSearchParams('a') } } }),
  () => [JSON.stringify(full()), String(new URL('../x', 'http://a/b/c/d')), URL.canParse('x'), url.URL === URL],
  () => { const address = full(); address.searchParams.append('z', 'a b'); address.port = 443; return address.href; },
  () => new URL('x', 'y'),
  () => { const query = new URLSearchParams({ b: 1, a: 2 }); query.sort(); return [query, query.size, query.keys(), query.entries(), query.getAll('a')]; },
  () => new URLSearchParams({ long: 'x'.repeat(90) }),
  () => url.pathToFileURL('/a b#?%\\[]^|~é\n/').href,
  () => url.fileURLToPath('file:///a%20b'),
  () => url.fileURLToPath('http://a'),
  () => url.fileURLToPath('file:///a%2Fb'),
  () => url.format(full(), { auth: false, fragment: false, unicode: true }),
  () => url.format({ protocol: 'http', hostname: '::1', port: 3, pathname: 'a?', query: { b: [1, 2] }, hash: 'c' }),
  () => [url.resolve('/a/b', 'c'), url.resolve('a/b', '../c'), url.resolve('http://a/b', '//c/d')],
  () => url.urlToHttpOptions(full()),
  () => [url.domainToASCII('bücher.de'), url.domainToUnicode('xn--bcher-kva.de')],
  () => querystring.parse('a=1&a=2&b=x+y%20z&c&=d&e=%zz%C3&f==&&'),
  () => querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }),
  () => querystring.stringify({ a: [1, 'é'], b: null, c: [], 'd e': true, f: NaN }),
]);
