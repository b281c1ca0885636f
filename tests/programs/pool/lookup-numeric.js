// A numeric address is answered in a tick, without the pool.
const dns = require('dns');
const { promisify } = require('util');

dns.lookup('localhost', { family: 'IPv4', all: true }, async (error, addresses) => {
  console.log(error, addresses[0]);
  console.log(await promisify(dns.lookup)('localhost', 4));
});
dns.promises.lookup('::1', { all: true }).then(console.log);
dns.lookup('127.0.0.2', console.log);
process.nextTick(() => console.log('tick'));
