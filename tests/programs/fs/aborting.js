// A signal stops readFile and writeFile between two trips.
const fs = require('fs');

fs.writeFileSync('f', 'before');
fs.readFile('f', { signal: AbortSignal.abort() }, (error) => console.log('at once:', error.name));
console.log('after the call');

const reading = new AbortController();
fs.readFile('f', { signal: reading.signal }, async (error, data) => {
  console.log(error.code, error.message, error.cause, data);

  const writing = new AbortController();
  const written = fs.promises.writeFile('f', 'after', { signal: writing.signal });
  writing.abort();
  await written.catch((error) => console.log(error.name));
  console.log('opened but not written:', fs.readFileSync('f'));
});
reading.abort('changed my mind');
