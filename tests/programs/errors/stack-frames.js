// Frames have V8's names and columns. Node's own are left out here, since their lines are its own.
function show({ stack }) {
  const lines = stack.split('\n').filter((line) => !line.includes('node:'));
  console.log(lines.join('\n').replaceAll(__filename, 'FILE'));
}
const attempt = (work) => { try { work(); } catch (error) { show(error); } };

class HttpError extends Error {
  constructor(status) {
    super(`status ${status}`);
    this.name = 'HttpError';
  }
}
class Store {
  constructor(key) { this.load(key); }
  load(key) { return [key].map((each) => helpers.check(each)); }
  static open(key) { return new Store(key); }
  get size() { return null.length; }
  async save() { await Promise.all([1, write()]); }
}
const helpers = { check(key) { throw new HttpError(key); } };
function Legacy() { this.start(); }
Legacy.prototype.start = function () { JSON.parse('{'); };
async function write() {
  await null;
  throw new RangeError('full');
}

attempt(() => Store.open(404));
attempt(() => Object.create(Store.prototype).size);
attempt(() => new Legacy());
new Promise(() => show(Error('in an executor')));
show(new AggregateError([], 'several'));
setImmediate(function flush() {
  show(new Error('immediate'));
  setTimeout(() => show(new Error('timer')));
});
(async function main() {
  await Object.create(Store.prototype).save();
})().catch(show);
