'use strict';
// Its output is in express-app.out, taken from Node 20 with Express installed.

const { once } = require('events');
const http = require('http');
const express = require('express');

const users = express.Router();
users.get('/:id', (req, res) => res.json({ id: req.params.id, query: req.query }));
users.post('/', (req, res) => res.status(201).cookie('seen', 'yes').send(req.body));

const app = express();
app.set('env', 'production');
app.use(express.json(), express.urlencoded({ extended: true }));
app.use('/users', users);
app.use(express.static('public', { etag: false }));
app.get('/', (req, res) => res.send('<h1>hello</h1>'));
app.get('/old', (req, res) => res.redirect('/'));
app.get('/file', (req, res) => res.set('ETag', '"page"').download('public/page.html'));
app.get('/broken', async () => {
  throw new Error('broken');
});

const SHOWN = ['content-type', 'content-disposition', 'etag', 'location', 'set-cookie'];

async function ask(method, path, headers = {}, body = undefined) {
  const { port } = server.address();
  const request = http.request({ host: '127.0.0.1', port, method, path, headers }).end(body);
  const [response] = await once(request, 'response');
  let text = '';
  for await (const chunk of response) text += chunk;
  console.log(method, path, response.statusCode, JSON.stringify(text));
  console.log(' ', SHOWN.flatMap((name) => response.headers[name] ?? []).join(' | '));
  return response;
}

const server = app.listen(0, async () => {
  const json = { 'content-type': 'application/json' };
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  const home = await ask('GET', '/');
  await ask('GET', '/', { 'if-none-match': home.headers.etag });
  await ask('GET', '/users/7?sort=name&tag=a&tag=b');
  await ask('POST', '/users', json, '{"name":"Zoë"}');
  await ask('POST', '/users', form, 'user[name]=Ada+L');
  await ask('POST', '/users', json, '{"name"');
  await ask('GET', '/page.html');
  await ask('GET', '/page.html', { range: 'bytes=3-8' });
  for (const path of ['/file', '/old', '/broken', '/missing']) await ask('GET', path);
  server.close();
});
