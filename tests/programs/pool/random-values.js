// Random values fill what they are asked to, and only the callback forms wait.
const crypto = require('crypto');

const words = crypto.randomFillSync(new Uint32Array(4), 1, 2);
console.log([...words].map(Boolean));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
console.log(globalThis.crypto === crypto.webcrypto, crypto.getRandomValues(words) === words);

crypto.randomInt(5, 6, (error, value) => {
  console.log('from the pool', error, value);
  crypto.randomFill(words, 3, (error, same) => console.log('filled', error, same === words));
  crypto.randomInt(1, (error, value) => console.log('from the stock', value));
  console.log(new Set(Array.from({ length: 3000 }, () => crypto.randomInt(-2, 4))).size);
});
process.nextTick(() => console.log('tick'));
