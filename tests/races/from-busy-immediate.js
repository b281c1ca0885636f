setImmediate(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  const end = performance.now() + 2;
  while (performance.now() < end);
});
