// Shortens the names of class members that only the library uses. A minifier cannot tell which those are.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from './run.js';

const wordsOf = (text) => text.match(/\w+/g) ?? [];

/** The words in the code that the manual shows. Those are all that a page or an add-on may rely on. */
function documentedWords() {
  const pages = readdirSync(join(root, 'docs'), { recursive: true }).filter(
    (name) => name.endsWith('.md') && name !== 'architecture.md',
  );
  return pages
    .flatMap((name) => readFileSync(join(root, 'docs', name), 'utf8').match(/```[^]*?```|`[^`]*`/g) ?? [])
    .flatMap(wordsOf);
}

const isMember = (node) =>
  (node.parent && ts.isClassLike(node.parent) && ts.isClassElement(node)) ||
  (ts.isParameter(node) && ts.getModifiers(node)?.length > 0);

/** The names that something other than a class of ours may define, or that are looked up by a string. */
function namesToKeep(node, file) {
  if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) return wordsOf(node.text);
  const isKept =
    file.isDeclarationFile ||
    (node.parent && ts.isObjectLiteralExpression(node.parent)) ||
    // A module's exports are read as members too.
    ts.isExportSpecifier(node) ||
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export ||
    file.text.slice(node.pos, node.name?.end ?? node.pos).includes('@ignore');
  return isKept && node.name?.text ? [node.name.text] : [];
}

/** The members of a program's classes that nothing else can know by name. Its nodes must know their parents. */
export function innerMembers(program) {
  const members = new Set();
  const kept = new Set(documentedWords());
  for (const file of program.getSourceFiles()) {
    const visit = (node) => {
      if (ts.isImportDeclaration(node)) return;
      if (isMember(node) && node.name && ts.isIdentifier(node.name)) members.add(node.name.text);
      for (const name of namesToKeep(node, file)) kept.add(name);
      node.forEachChild(visit);
    };
    visit(file);
  }
  return [...members].filter((name) => !kept.has(name));
}

/** "Ee", "Et" and so on. No platform has such names, and a subclass is unlikely to. */
function shortName(count) {
  const letters = 'etsirnaolhcdpumfgvbwyxkjzq';
  const rest = Math.floor(count / letters.length);
  return (
    (rest < letters.length ? letters[rest].toUpperCase() : shortName(rest)) + letters[count % letters.length]
  );
}

/** A TypeScript transformer that gives those members short names. It runs after the compiler's own. */
export function shortenMembers(members) {
  const names = new Map(members.map((name, index) => [name, shortName(index)]));
  return (context) => {
    const { factory } = context;
    const shortened = (name) =>
      name && ts.isIdentifier(name) && names.has(name.text) && factory.createIdentifier(names.get(name.text));
    const visit = (node) => {
      const isProperty = ts.isPropertyAccessExpression(node) || ts.isClassElement(node);
      const short = isProperty && shortened(node.name);
      const visited = ts.visitEachChild(
        node,
        (child) => (child === node.name && short) || visit(child),
        context,
      );
      if (!ts.isObjectBindingPattern(visited)) return visited;
      return factory.updateObjectBindingPattern(
        visited,
        visited.elements.map((element) => {
          const { dotDotDotToken, propertyName, name, initializer } = element;
          const key = !dotDotDotToken && shortened(propertyName ?? name);
          return key ? factory.updateBindingElement(element, undefined, key, name, initializer) : element;
        }),
      );
    };
    return visit;
  };
}

/** A declaration file without those members, since the built code does not have them under their names. */
export function withoutMembers(text, members) {
  const cuts = [];
  const visit = (node) => {
    const isNamed = ts.isClassElement(node) || ts.isTypeElement(node) || ts.isBindingElement(node);
    if (isNamed && members.includes((node.propertyName ?? node.name)?.text)) cuts.unshift(node);
    else node.forEachChild(visit);
  };
  visit(ts.createSourceFile('types.d.ts', text, ts.ScriptTarget.Latest));
  // A member of a destructured parameter takes its comma with it.
  return cuts.reduce((left, { pos, end }) => left.slice(0, pos) + left.slice(end).replace(/^,/, ''), text);
}
