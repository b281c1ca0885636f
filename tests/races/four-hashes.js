for (const name of ['a', 'b', 'c', 'd']) {
  require('node:crypto').pbkdf2('secret', 'salt', 2000, 32, 'sha256', () => console.log(name));
}
