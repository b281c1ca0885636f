setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
}, 1);
setTimeout(() => console.log('second'), 1);
