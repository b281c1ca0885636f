'use strict';
// Turns an ES module into a generator function. Up to its first `yield` it hoists its functions and
// hands out getters for its exports; the rest is its body. Imports become reads of a property.

const { wrapBody } = require('./bodies');
const { Layer } = require('./edits');
const { findToken } = require('./parse');
const { DEFAULT_EXPORT, namesIn } = require('./scopes');
const { isLink } = require('./tree');

/** @typedef {import('./tree').Node} Node */
/** @typedef {import('./index').Context} Context */
/** @typedef {{ request: number, name: string, line: number, column: number }} Import */

/** @param {Node} node A name, or a string in its place. @returns {string} */
const textOf = (node) => node.name ?? node.value;

/** What the linker needs to know of a module. */
class Links {
  /** @type {{ specifier: string, attributes: Record<string, string>, line: number }[]} */
  requests = [];
  /** @type {Import[]} */
  imports = [];
  /** @type {(Import & { exported: string })[]} */
  indirectExports = [];
  /** @type {number[]} */
  starExports = [];
  /** The names of the getters, in order. @type {string[]} */
  localExports = [];
  hasTopLevelAwait = false;
}

class ModuleLowering {
  links = new Links();
  /** @type {Map<string, number>} */
  requestNumbers = new Map();
  /** @type {Map<string, Import>} */
  importsByLocalName = new Map();
  /** @type {string[]} */
  getters = [];
  hoisted = '';

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** Returns the number of the request that a declaration makes. @param {Node} node */
  request({ source, attributes: list }) {
    const attributes = Object.fromEntries(
      list.map((/** @type {Node} */ { key, value }) => [textOf(key), value.value]),
    );
    const identity = JSON.stringify([source.value, attributes]);
    if (!this.requestNumbers.has(identity)) {
      this.requestNumbers.set(identity, this.links.requests.length);
      const line = this.context.sites.lines.lineAt(source.start);
      this.links.requests.push({ specifier: source.value, attributes, line });
    }
    return /** @type {number} */ (this.requestNumbers.get(identity));
  }

  /** @param {Node} declaration @param {string} name @param {Node} place @returns {Import} */
  importOf(declaration, name, place) {
    return {
      request: this.request(declaration),
      name,
      ...this.context.sites.lines.placeAt(place.start),
    };
  }

  /** @param {Node} node */
  addImports(node) {
    for (const specifier of node.specifiers) {
      const whole = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const entry = this.importOf(
        node,
        specifier.imported ? textOf(specifier.imported) : whole,
        specifier,
      );
      this.links.imports.push(entry);
      this.importsByLocalName.set(specifier.local.name, entry);
      specifier.alias = `$ls$imports[${entry.request}][${JSON.stringify(entry.name)}]`;
    }
  }

  /** @param {string} exported @param {string} local */
  addExport(exported, local) {
    const entry = this.importsByLocalName.get(local);
    if (entry) {
      this.links.indirectExports.push({ ...entry, exported });
    } else {
      this.links.localExports.push(exported);
      this.getters.push(`()=>${local}`);
    }
  }

  /** @param {Node} node */
  addNamedExports(node) {
    const { declaration } = node;
    if (declaration) {
      this.context.edits.replace(findToken(this.context.text, node.start, 'export'), '');
      const names = (declaration.declarations ?? [declaration]).flatMap(
        (/** @type {Node} */ { id }) => namesIn(id),
      );
      for (const name of names) this.addExport(name, name);
    }
    for (const specifier of node.specifiers) {
      const [exported, local] = [textOf(specifier.exported), textOf(specifier.local)];
      if (node.source)
        this.links.indirectExports.push({ ...this.importOf(node, local, specifier), exported });
      else this.addExport(exported, local);
    }
  }

  /** @param {Node} node */
  addStarExport(node) {
    if (!node.exported) this.links.starExports.push(this.request(node));
    else
      this.links.indirectExports.push({
        ...this.importOf(node, '*', node),
        exported: textOf(node.exported),
      });
  }

  /** @param {Node} node */
  addDefaultExport(node) {
    const { text, edits } = this.context;
    const { declaration } = node;
    const keywords = { start: node.start, end: findToken(text, node.start, 'default').end };
    const isDeclared = declaration.type.endsWith('Declaration') && declaration.id;
    this.addExport('default', isDeclared ? declaration.id.name : DEFAULT_EXPORT);
    if (isDeclared) {
      edits.replace(keywords, '');
    } else if (declaration.type === 'FunctionDeclaration') {
      edits.replace(keywords, '');
      edits.replace(findToken(text, declaration.start, '('), `${DEFAULT_EXPORT}(`);
      this.hoisted = `$ls$.named(${DEFAULT_EXPORT},"default");`;
    } else {
      // As a property's value, a function or class without a name is named "default".
      edits.replace(keywords, `const{default:${DEFAULT_EXPORT}}={default:`);
      const end = text[node.end - 1] === ';' ? node.end - 1 : node.end;
      edits.wrap(node, Layer.operand, '', '}', { start: node.start, end });
    }
  }

  /** @param {Node} program */
  lower(program) {
    // Requests are numbered as written, and an import may come after the export of its name.
    for (const node of program.body) {
      if (!isLink(node)) continue;
      this.context.edits.replace(node, ';');
      if (node.source) this.request(node);
      if (node.type === 'ImportDeclaration') this.addImports(node);
    }
    for (const node of program.body) {
      if (node.type === 'ExportNamedDeclaration') this.addNamedExports(node);
      else if (node.type === 'ExportAllDeclaration') this.addStarExport(node);
      else if (node.type === 'ExportDefaultDeclaration') this.addDefaultExport(node);
    }
    this.context.edits.wrap(
      program,
      Layer.lowering,
      '(function*($ls$imports,$ls$meta){"use strict";',
      '})',
    );
    wrapBody(program, this.context, Layer.linking, `${this.hoisted}yield[${this.getters}];`);
    this.links.hasTopLevelAwait = program.async === true;
    return this.links;
  }
}

/** @param {Context} context */
const lowerModule = (context) => new ModuleLowering(context).lower(context.nodes[0]);

module.exports = { Links, lowerModule };
