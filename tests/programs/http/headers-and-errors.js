// Reading and editing headers, and the errors for misuse.
const http = require('http');

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

attempt(() => http.validateHeaderName('a b'));
attempt(() => http.validateHeaderValue('a', undefined));
attempt(() => http.validateHeaderValue('a', 'x\r\ny'));
attempt(() => http.request('https://127.0.0.1/'));
attempt(() => http.request('nowhere'));
attempt(() => http.request({ host: '127.0.0.1', path: '/a b' }));
attempt(() => http.request({ host: '127.0.0.1', method: 'G T' }));
attempt(() => http.request({ host: 1 }));
attempt(() => http.request({ host: '127.0.0.1', agent: {} }));
attempt(() => http.createServer({ requestTimeout: -1 }));
attempt(() => http.createServer({ requestTimeout: 1, headersTimeout: 2 }));
attempt(() => new http.Agent({ scheduling: 'any' }));
console.log(http.STATUS_CODES[418], http.METHODS.length, typeof require('https').Agent);

const server = http.createServer((req, res) => {
  console.log({ ...req.headers, host: '' }, req.headersDistinct.accept);
  res.setHeader('One', 1).appendHeader('one', [2, 3]).setHeaders(new Map([['Two', 'é']]));
  console.log(res.getHeaders(), res.getRawHeaderNames(), res.hasHeader('TWO'));
  attempt(() => res.writeHead(42));
  attempt(() => res.write(5));
  attempt(() => res.write(null));
  res.write(Buffer.from('body'));
  attempt(() => res.setHeader('Late', 1));
  attempt(() => res.removeHeader('One'));
  attempt(() => res.writeHead(200));
  res.addTrailers({ Sum: 4 });
  res.on('error', (error) => console.log('event', error.code));
  res.end(() => res.end((error) => console.log(error.code)));
  res.write('more');
});

server.listen(0, '127.0.0.1', () => {
  const headers = { Accept: ['a', 'b'], Cookie: ['c', 'd'], 'User-Agent': ['e', 'f'], Q: ' "\\é ' };
  const { port } = server.address();
  http.get({ host: '127.0.0.1', port, headers, auth: 'me:pw' }, (res) => {
    res.resume().on('end', () => {
      console.log({ ...res.headers, date: '' }, res.trailers, res.rawTrailers);
      server.close();
    });
  });
});
