// A port closes in the close phase, and only then is the other one told.
const say = (text) => () => console.log(text);

const { port1, port2 } = new MessageChannel();
port2.on('message', console.log);
port1.on('close', say('the sender has closed'));
port2.on('close', () => {
  console.log('the receiver has closed');
  closeFromWithin();
});
setImmediate(() => {
  console.log('first turn');
  setImmediate(say('second turn'));
});
port1.postMessage('sent before closing');
port1.close();
port1.postMessage('sent after closing');

function closeFromWithin() {
  const batch = new MessageChannel();
  batch.port2.on('message', (message) => {
    console.log(message);
    batch.port2.close();
  });
  batch.port1.postMessage('this one closes the port');
  batch.port1.postMessage('this one is in the same batch');

  const early = new MessageChannel();
  early.port2.on('message', say('never'));
  early.port1.postMessage(1);
  early.port2.close();
}
