'use strict';
// Writes a C file that holds some text files: embed-files.js OUTPUT TABLE FILE...

const fs = require('node:fs');
const path = require('node:path');
const { stringLiteral } = require('./c-string');

const [output, table, ...files] = process.argv.slice(2);
const rows = files.map((file) => {
  const text = fs.readFileSync(file, 'utf8');
  return `    {${stringLiteral(path.basename(file))}, ${stringLiteral(text)}},\n`;
});

fs.writeFileSync(
  output,
  `#include "base/built_in.h"

const struct built_in_file ${table}[] = {
${rows.join('')}    {0},
};
`,
);
