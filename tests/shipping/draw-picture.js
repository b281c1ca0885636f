'use strict';
// Writes the README's picture: draw-picture.js OUTPUT

const fs = require('node:fs');
const { takePicture } = require('./picture');

let close;
takePicture({ after: (callback) => (close = callback) })
  .then((svg) => fs.writeFileSync(process.argv[2], svg))
  .finally(() => close?.());
