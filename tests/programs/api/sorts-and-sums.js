function sortAloud(items) {
  const pairs = [];
  const sorted = items.sort((first, second) => {
    pairs.push(`${first}:${second}`);
    return first - second;
  });
  console.log(sorted === items, sorted.join(), pairs.join(' '));
}
sortAloud([3, 1, 2, 10, 5, 4]);
sortAloud([5, 4, 3, 3, 9]);
sortAloud([1, 2, 3]);

// A comparator that gives booleans never says "less".
const isGreater = (first, second) => first > second;
console.log([3, 1, 2].sort(isGreater), [3, 1, 2].toSorted(isGreater));
console.log(Array.from({ length: 99 }, (_, index) => 99 - index).sort(isGreater)[0]);
console.log([2, undefined, , 1].sort((first, second) => first - second));

try {
  'ab'.repeat(2 ** 29);
} catch (error) {
  console.log(String(error));
}
console.log([27, -216, 729, 0.125, -0, Infinity, NaN].map(Math.cbrt));
