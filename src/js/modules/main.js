'use strict';
// Starts the program.

const { Queue, Kind, label, addSource } = require('../core/journal');
const { runNewTask, drain } = require('../core/tasks');

function runMain() {
  const { program, text } = binding('process').settings();
  addSource(program, text);
  runNewTask(Queue.main, Kind.script, label(program), () => {
    const body = binding('engine').evaluate(`(function (require) {${text}\n})`, program);
    body((/** @type {string} */ name) => require(`node/${name.replace('node:', '')}`));
  });
  drain();
}

module.exports = { runMain };
