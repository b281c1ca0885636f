// N timers wait at once, and fall due in another order than they were set.
const count = Number(process.argv[2] ?? 100000);
let rung = 0;
function ring() {
  if (++rung === count) console.log('all rang');
}
for (let n = 0; n < count; n++) setTimeout(ring, 1000 + ((n * 7919) % 50000));
