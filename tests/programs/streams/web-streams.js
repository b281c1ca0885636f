// The web's streams, and their bridges to Node's.
const { Duplex, PassThrough, Readable, Writable, duplexPair } = require('stream');
const { json, text } = require('stream/consumers');
const { pipeline } = require('stream/promises');

(async () => {
  console.log(require('stream/web').ReadableStream === ReadableStream, ReadableStream.name);
  const shout = new TransformStream({ transform: (word, out) => out.enqueue(word.toUpperCase()) });
  const decoded = new Blob(['größe']).stream().pipeThrough(new TextDecoderStream());
  for await (const word of decoded.pipeThrough(shout)) console.log(word);

  const packed = Readable.toWeb(Readable.from(['["\ud83d', '\ude00"]']))
    .pipeThrough(new TextEncoderStream())
    .pipeThrough(new CompressionStream('gzip'));
  console.log(await json(Readable.fromWeb(packed.pipeThrough(new DecompressionStream('gzip')))));

  const through = new PassThrough({ highWaterMark: 1 });
  const copied = text(through);
  await ReadableStream.from(['a', 'b', 'c']).pipeTo(Writable.toWeb(through));
  console.log(await copied);

  const sink = () => new WritableStream({ write: (chunk) => console.log(chunk), close: () => console.log('closed') });
  await pipeline(Readable.from(['x']), Duplex.fromWeb(new TransformStream()), Writable.fromWeb(sink()));
  await pipeline(ReadableStream.from(['y']), sink());

  const broken = new ReadableStream({ pull: (out) => out.error(new Error('broken')) });
  await text(Readable.fromWeb(broken)).catch((error) => console.log(error.message));
  const endless = new Readable({ read() {} });
  await Readable.toWeb(endless).cancel();
  console.log(endless.destroyed);

  const [near, far] = duplexPair();
  near.end('across');
  for await (const chunk of far.iterator({ destroyOnReturn: false })) console.log(`${chunk}`);
})();
