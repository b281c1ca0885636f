'use strict';
// Mends the names whose meaning lowering would change, and sends eval and import() through us.

const { Layer } = require('./edits');
const { findToken } = require('./parse');
const { isDirectEval } = require('./scopes');
const { isFunction, isTarget, isVariable, memberOf } = require('./tree');

/** @typedef {import('./tree').Node} Node */
/** @typedef {import('./scopes').Scope} Scope */
/** @typedef {import('./index').Context} Context */

/**
 * Has the outermost async arrow function round a scope take in a value, and returns its alias.
 * @param {Scope} scope
 * @param {string} alias
 * @param {string} expression
 */
function capture(scope, alias, expression) {
  const arrow = /** @type {Node} */ (scope.asyncArrow);
  (arrow.captures ??= {})[alias] = expression;
  return alias;
}

/** @param {Scope} scope @param {Context} context */
function argumentsAlias(scope, { options }) {
  const { home, asyncArrow } = scope;
  // A module has no `arguments`, though the function that it becomes does. Nothing has this name.
  if (home.type === 'Program' && options.goal === 'module') return '$ls$arguments';
  const isInside = scope.resolve('arguments')?.scope.asyncArrow === asyncArrow;
  if (!asyncArrow || isInside || !(isFunction(home) || home.type === 'Program')) return undefined;
  const outer = (home.type === 'Program' && options.aliases?.arguments) || 'arguments';
  return capture(scope, '$ls$arguments', `typeof ${outer}=="undefined"?void 0:${outer}`);
}

/** The real eval, and the generator behind an async function, must not reach the program. @param {string} code */
const frontOf = (code) => `($ls$.frontOf(${code}))`;

/**
 * Returns the code that reads a variable, if that is not its name.
 * @param {string} name
 * @param {Scope} scope
 * @param {Context} context
 * @returns {string | undefined}
 */
function aliasOf(name, scope, context) {
  if (name === 'arguments') {
    const alias = argumentsAlias(scope, context);
    if (alias || scope.home.type !== 'Program') return alias;
  }
  const declaration = scope.resolve(name)?.declaration;
  if (!declaration) return name === 'eval' ? frontOf(name) : context.options.aliases?.[name];
  return declaration.type === 'FunctionExpression' && declaration.async
    ? frontOf(name)
    : declaration.alias;
}

/** @param {Node} node @param {Context} context @param {string} alias */
function rename(node, { edits }, alias) {
  const { parent } = node;
  const property =
    parent.type === 'AssignmentPattern' && parent.left === node ? parent.parent : parent;
  // A call of a member would pass its object as `this`.
  const isCalled = parent.callee === node || parent.tag === node;
  if (property.shorthand) edits.replace(node, `["${node.name}"]:${alias}`);
  else edits.replace(node, isCalled ? `(0,${alias})` : alias);
}

/** Returns the names that may have an alias, which spares most identifiers a search. @param {Context} context */
function aliasedNames({ nodes, options }) {
  const names = new Set(['eval', 'arguments', ...Object.keys(options.aliases ?? {})]);
  for (const node of nodes) {
    if (node.type === 'FunctionExpression' && node.async && node.id) names.add(node.id.name);
    if (node.type !== 'ImportDeclaration') continue;
    for (const { local } of node.specifiers) names.add(local.name);
  }
  return names;
}

/** Whether `this` may come to exist after an async arrow function has started. @param {Scope} scope */
function awaitsSuperCall({ asyncArrow, home }) {
  const member = asyncArrow && isFunction(home) ? memberOf(home) : null;
  return member?.kind === 'constructor' && member.parent.parent.superClass !== null;
}

/** Eval code is rewritten when it runs, and is told the aliases round it. @param {Node} call @param {Context} context @param {Set<string>} names */
function lowerDirectEval(call, context, names) {
  if (call.arguments.length === 0) return;
  const aliases = Object.fromEntries(
    [...names].map((name) => [name, aliasOf(name, call.scope, context)]),
  );
  const range = { start: findToken(context.text, call.callee.end, '(').end, end: call.end - 1 };
  const before = `$ls$.evalCode(${context.options.unit},${JSON.stringify(JSON.stringify(aliases))},`;
  context.edits.wrap(call, Layer.operand, before, ')', range);
}

/** Sloppy code may use `yield` as a name, but not in the generator that an async function becomes. @param {Context} context */
function renameYield(context) {
  const uses = context.nodes.filter(
    (node) =>
      node.type === 'Identifier' &&
      node.name === 'yield' &&
      (isVariable(node) || node.parent.label === node),
  );
  if (!uses.some(({ scope }) => scope.home.async || scope.asyncArrow)) return;
  for (const node of uses) rename(node, context, '$ls$yield');
}

/**
 * @param {Context} context
 * @returns {Record<string, (node: Node) => void>}
 */
function referenceLowerings(context) {
  const { edits, options } = context;
  const names = aliasedNames(context);
  return {
    Program: () => renameYield(context),
    Identifier(node) {
      const { name, parent } = node;
      if (!names.has(name) || !isVariable(node) || parent.id === node) return;
      if (parent.callee === node && isDirectEval(parent))
        return lowerDirectEval(parent, context, names);
      const alias = aliasOf(name, node.scope, context);
      if (alias && !(alias === frontOf(name) && isTarget(node))) rename(node, context, alias);
    },
    MemberExpression(node) {
      const isCallee = node.object.name === 'arguments' && node.property.name === 'callee';
      if (isCallee && node.scope.home.async && !isTarget(node)) {
        edits.wrap(node, Layer.lowering, '($ls$.frontOf(', '))');
      }
    },
    ThisExpression(node) {
      if (!awaitsSuperCall(node.scope)) return;
      edits.replace(node, `(${capture(node.scope, '$ls$this', '()=>this')}())`);
    },
    Super(node) {
      const { scope } = node;
      if (!scope.asyncArrow) return;
      if (node.parent.callee === node) {
        edits.replace(node, capture(scope, '$ls$super', '(...values)=>super(...values)'));
        return;
      }
      for (let inner = scope; inner?.asyncArrow === scope.asyncArrow; inner = inner.parent) {
        inner.owner.usesSuper = true;
      }
    },
    MetaProperty(node) {
      if (node.meta.name === 'import') edits.replace(node, '$ls$meta');
      else if (node.scope.asyncArrow)
        edits.replace(node, capture(node.scope, '$ls$target', 'new.target'));
    },
    ImportExpression(node) {
      const { end } = findToken(context.text, node.start, '(');
      edits.replace({ start: node.start, end }, `$ls$.importModule(${options.unit},`);
    },
  };
}

module.exports = { referenceLowerings };
