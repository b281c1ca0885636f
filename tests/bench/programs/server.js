// The server that both sides run. Its argument is a number of cluster workers, and each prints the port.
const cluster = require('cluster');
const { pbkdf2Sync } = require('crypto');
const http = require('http');
const bcrypt = require('bcrypt');

const workers = Number(process.argv[2]);

function hold(milliseconds) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
}

const routes = {
  '/sync': (done) => done(bcrypt.hashSync('secret', 10)),
  '/async': (done) => bcrypt.hash('secret', 10).then(done),
  '/blocking': (done) => {
    hold(100);
    done();
  },
  '/waiting': (done) => {
    hold(10);
    setTimeout(done, 90);
  },
  '/cpu': (done) => done(pbkdf2Sync('secret', 'salt', 30000, 64, 'sha512')),
};

if (cluster.isPrimary && workers > 0) {
  for (let count = 0; count < workers; count++) cluster.fork();
} else {
  const server = http.createServer((request, response) => {
    routes[request.url]((body) => response.end(body));
  });
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));
}
