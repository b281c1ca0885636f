// Printing does not call the program's own array methods.
const { push } = Array.prototype;
const list = [];
let calls = 0;
console.log('start');

Array.prototype.push = function (...items) {
  if (this === list || items.some((item) => String(item).includes('nested'))) calls++;
  return push.apply(this, items);
};
list.push({ nested: [1] });
console.log(list, new Set(['nested']));
console.log(calls);
