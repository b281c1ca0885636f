'use strict';

function printRow(name, ...cells) {
  console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(18)).join(''));
}

module.exports = { printRow };
