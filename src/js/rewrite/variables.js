'use strict';
// Chooses the variables that a probe reports. Reading them must neither throw nor run any code.

const { countLeading } = require('./places');
const { isFunction, isClass, isVariable } = require('./tree');

/** @typedef {import('./tree').Node} Node */
/** @typedef {import('./scopes').Scope} Scope */
/** @typedef {import('./scopes').Binding} Binding */
/** @typedef {{ binding: Binding, from: number, to: number }} Lifetime */

const MAX_VARIABLES = 16;
const MAX_OUTER_VARIABLES = 8;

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

/** Finds the variable that a name stands for, unless a `with` may stand between. @param {Scope | null} scope @param {string} name */
function resolveSurely(scope, name) {
  while (scope && !scope.bindings.has(name) && scope.node.type !== 'WithStatement') {
    scope = scope.parent;
  }
  return scope?.bindings.get(name);
}

/** Sets `outerVariables` on each function that uses variables of the scopes around it. @param {Node[]} nodes */
function findOuterVariables(nodes) {
  for (const node of nodes) {
    if (node.type !== 'Identifier' || !isFunction(node.scope.owner) || !isVariable(node)) continue;
    const { owner } = node.scope;
    const binding = resolveSurely(node.scope, node.name);
    if (!binding || binding.scope.owner === owner || !holdsData(binding)) continue;
    // A default parameter may use a name that the body, where the probe goes, declares anew.
    if (owner.body.inner?.bindings.has(node.name)) continue;
    owner.outerVariables ??= new Set();
    if (owner.outerVariables.size < MAX_OUTER_VARIABLES) owner.outerVariables.add(binding);
  }
}

module.exports = { variablesAt, findOuterVariables };
