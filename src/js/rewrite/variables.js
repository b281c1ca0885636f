'use strict';
// Chooses the variables that a probe reports. Reading them must neither throw nor run any code.

const { countLeading } = require('./places');
const { isFunction, isClass } = require('./tree');

/** @typedef {import('./scopes').Scope} Scope */
/** @typedef {import('./scopes').Binding} Binding */
/** @typedef {{ binding: Binding, from: number, to: number }} Lifetime */

const MAX_VARIABLES = 16;

/** Functions, classes and modules would only crowd out the data. @param {Binding} binding */
function holdsData({ name, declaration, hoisted }) {
  // Lowering may rename this one.
  if (name === 'yield') return false;
  const isConstant = declaration.parent?.kind === 'const' && declaration.init;
  const value = isConstant ? declaration.init : declaration;
  const isModule = value.callee?.name === 'require' || /^Import.*Specifier$/.test(value.type);
  return !hoisted && !isFunction(value) && !isClass(value) && !isModule;
}

/** Returns the part of the source in which a variable is sure to have a value. @param {Binding} binding */
function lifetimeOf(binding) {
  const { declaration } = binding;
  if (declaration.type !== 'VariableDeclarator') return { binding, from: 0, to: Infinity };
  const statement = declaration.parent;
  const place = statement.parent;
  const from = place.left === statement ? place.body.start : declaration.end;
  // A switch can jump over a declaration, to a later case.
  const canBeSkipped = place.type === 'SwitchCase' && statement.kind !== 'var';
  return { binding, from, to: canBeSkipped ? place.end : Infinity };
}

/** @type {WeakMap<Scope, Lifetime[]>} */
const lifetimes = new WeakMap();

/** @param {Scope} scope */
function lifetimesIn(scope) {
  let list = lifetimes.get(scope);
  if (!list) {
    list = [...scope.bindings.values()].filter(holdsData).map(lifetimeOf);
    list.sort((first, second) => first.from - second.from);
    lifetimes.set(scope, list);
  }
  return list;
}

/**
 * Returns the nearest parameters and locals of the running function, in the order declared.
 * @param {Scope} start
 * @param {number} offset
 */
function variablesAt(start, offset) {
  /** @type {string[]} */
  let names = [];
  /** @type {Scope | null} */
  let scope = start;
  // Beyond a `with`, any name might be a getter of its object.
  while (scope?.owner === start.owner && scope.node.type !== 'WithStatement') {
    const list = lifetimesIn(scope);
    const end = countLeading(list.length, (index) => list[index].from <= offset);
    names = list
      .slice(Math.max(0, end - (MAX_VARIABLES - names.length)), end)
      .filter(({ binding, to }) => offset < to && start.resolve(binding.name) === binding)
      .map(({ binding }) => binding.name)
      .concat(names);
    scope = names.length < MAX_VARIABLES ? scope.parent : null;
  }
  return names;
}

module.exports = { variablesAt };
