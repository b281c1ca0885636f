const bcrypt = require('bcrypt');

const SALT = '$2b$04$abcdefghijklmnopqrstuu';
const shape = (text) => `${text.slice(0, 7)} and ${text.length - 7} more`;

async function show(name, work) {
  try {
    console.log(name, await work());
  } catch (error) {
    console.log(name, 'fails:', error.message);
  }
}

async function main() {
  const passwords = ['secret', '', 'pässwörd ✓', 'x'.repeat(72), 'x'.repeat(600)];
  for (const password of [...passwords, Buffer.from([255, 163, 1])]) {
    const hashed = bcrypt.hashSync(password, SALT);
    console.log(hashed, hashed === (await bcrypt.hash(password, SALT)));
    console.log(bcrypt.compareSync(password, hashed), await bcrypt.compare('other', hashed));
  }
  await show('version a', () => bcrypt.hashSync('secret', SALT.replace('2b', '2a')));
  await show('a hash as the salt', () => bcrypt.hash('secret', bcrypt.hashSync('x', SALT)));
  await show('salts', () => [0, 1, 5.5, 99].map((rounds) => shape(bcrypt.genSaltSync(rounds))));
  await show('salt later', async () => shape(await bcrypt.genSalt(6, 'a')));
  await show('fresh salts', () => bcrypt.hashSync('a', 4) !== bcrypt.hashSync('a', 4));
  await show('rounds', async () => bcrypt.getRounds(await bcrypt.hash('a', 5)));

  for (const form of ['Sync', '']) {
    await show('no data', () => bcrypt[`hash${form}`](undefined, 4));
    await show('a number', () => bcrypt[`hash${form}`](1, 4));
    await show('bad salt', () => bcrypt[`hash${form}`]('a', '10'));
    await show('no hash', () => bcrypt[`compare${form}`]('a'));
    await show('bad types', () => bcrypt[`compare${form}`]('a', 1));
    await show('not a hash', () => bcrypt[`compare${form}`]('', ''));
    await show('bad rounds', () => bcrypt[`genSalt${form}`]('10'));
    await show('bad minor', () => bcrypt[`genSalt${form}`](4, 'y'));
  }
  await show('bad callback', () => bcrypt.hash('a', 4, 'later'));
  for (const hashed of [undefined, 1, 'plain']) await show('rounds', () => bcrypt.getRounds(hashed));

  bcrypt.hash('a', (error) => console.log('misplaced:', error.message));
  bcrypt.genSalt((error, salt) => {
    console.log(error, shape(salt));
    bcrypt.hash('a', SALT, (error, hashed) => {
      console.log(error, hashed);
      bcrypt.compare('a', hashed, console.log);
    });
  });
  console.log('callbacks come later');
}

main();
