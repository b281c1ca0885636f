const http = require('http');
const readline = require('readline');
const { PassThrough } = require('stream');
const util = require('util');
const zlib = require('zlib');

function heirOf(Parent) {
  function Heir(...parameters) {
    Parent.call(this, ...parameters);
    this.isHeir = true;
  }
  util.inherits(Heir, Parent);
  return Heir;
}

const [Server, Agent, IncomingMessage, ServerResponse] = [
  http.Server,
  http.Agent,
  http.IncomingMessage,
  http.ServerResponse,
].map(heirOf);

const server = new Server({ IncomingMessage, ServerResponse }, (request, response) => {
  console.log(server.isHeir, request.isHeir, response.isHeir);
  const gzip = new (heirOf(zlib.Gzip))();
  gzip.end('one\ntwo\n').pipe(response);
});

server.listen(0, () => {
  http.get({ port: server.address().port, agent: new Agent() }, (response) => {
    console.log(response.constructor === http.IncomingMessage, response.isHeir);
    const input = response.pipe(zlib.Gunzip()).pipe(new PassThrough());
    const lines = new (heirOf(readline.Interface))({ input });
    lines.on('line', (line) => console.log(line)).on('close', () => server.close());
  });
});
