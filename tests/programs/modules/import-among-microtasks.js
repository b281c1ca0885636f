// import() settles after as many microtasks and immediates as it does on Node.
const fs = require('fs');
const path = require('path');

const files = {
  'plain.mjs': 'console.log("  body");',
  'common.cjs': 'console.log("  body after", rounds, "microtasks");',
  'waits.mjs': 'await 0; console.log("  resumed");',
  'throws.mjs': 'throw new Error("thrown")',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(name, text);

function race(specifier) {
  return new Promise((resolve) => {
    let isSettled = false;
    let sawImmediate = false;
    globalThis.rounds = 0;
    const report = (outcome) => {
      isSettled = true;
      console.log(path.basename(specifier), outcome, { rounds, sawImmediate });
      setTimeout(resolve, 1);
    };
    import(specifier).then(
      () => report('loaded'),
      (error) => report(error.code ?? error.message),
    );
    (function spin() {
      if (!isSettled && rounds < 30) queueMicrotask(() => (rounds++, spin()));
    })();
    setImmediate(() => (sawImmediate = true));
  });
}

setTimeout(async () => {
  for (const name of ['node:os', 'os']) await race(name);
  for (const name of [...Object.keys(files), 'absent.mjs']) {
    await race(path.resolve(name));
    await race(path.resolve(name));
  }
}, 1);
