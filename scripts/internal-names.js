// Finds the property names that nothing outside our own code can see, and gives each a short one for the build.
// A name is renamed everywhere or nowhere, so one doubtful use keeps it.

import { join } from 'node:path';
import ts from 'typescript';
import { root } from './run.js';

export const ENTRY = join(root, 'src/entries/index.ts');
/** What is declared here may describe a file's JSON, a decoder's interface or a message to a worker. */
const FOREIGN_DATA = /\/src\/features\/model\/(formats\/|loading\/(download|given-files|model-files))/;
/** These are also built apart from the rest, as workers. */
const WORKERS = /\/formats\/gltf\/decoders\//;
const LETTERS = [...'etnrisoalcuhdfpmgvbywxkjqzETNRISOALCUHDFPMGVBYWXKJQZ'];

const isOurs = (node) => !node.getSourceFile().isDeclarationFile;
const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);

const listsKeys = (node) =>
  !!node.parent &&
  ((ts.isForInStatement(node.parent) && node.parent.expression === node) ||
    (node.parent.arguments?.[0] === node &&
      /^Object\.(keys|entries)$/.test(node.parent.expression.getText())));

function walk(node, visit) {
  visit(node);
  node.forEachChild((child) => walk(child, visit));
}

/** The members that users can reach from the entry's exports. */
function publicNames(checker, entry) {
  const names = new Set();
  const types = new Set(
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(entry))
      .flatMap((symbol) => [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)]),
  );
  for (const type of types) {
    const parts = type.isUnionOrIntersection() ? type.types : (type.typeArguments ?? []);
    for (const part of parts) types.add(part);
    for (const signature of type.getCallSignatures()) {
      types.add(signature.getReturnType());
      for (const parameter of signature.parameters) types.add(checker.getTypeOfSymbol(parameter));
    }
    for (const member of type.getProperties()) {
      if (!member.declarations?.some(isOurs) || member.name.startsWith('#')) continue;
      const isHidden =
        member.getJsDocTags(checker).some(({ name }) => name === 'internal') ||
        ts.getCombinedModifierFlags(member.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier;
      if (isHidden) continue;
      names.add(member.name);
      types.add(checker.getTypeOfSymbol(member));
    }
  }
  return names;
}

/** Each use of a name as a property, and whether it is certainly a member of one of our classes or interfaces. */
function propertyUse(checker, node) {
  const declares = (symbol) =>
    !!symbol?.declarations?.some((declaration) => isOurs(declaration) && isMember(declaration));
  const has = (type, name) =>
    !!type &&
    (type.isUnion() ? type.types : [type]).some((part) => declares(part.getProperty(name.getText())));
  const { name, parent } = node;
  if (ts.isPropertyAccessExpression(node)) return [name, declares(checker.getSymbolAtLocation(name))];
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent) && !node.dotDotDotToken) {
    const key = node.propertyName ?? name;
    return [key, has(checker.getTypeAtLocation(parent), key)];
  }
  // An object that no type of ours describes may be a table, whose keys are looked up or listed.
  if (name && parent && ts.isObjectLiteralExpression(parent))
    return [name, has(checker.getContextualType(parent), name)];
  if (name && isMember(node)) return [name, !FOREIGN_DATA.test(node.getSourceFile().fileName)];
  return [];
}

/** A map from each internal name to its short one. The commonest get the shortest. */
export function internalNames(program) {
  const checker = program.getTypeChecker();
  const kept = publicNames(checker, program.getSourceFile(ENTRY));
  const uses = new Map();
  for (const file of program.getSourceFiles()) {
    walk(file, (node) => {
      // The platform's objects and ours can stand in for each other wherever their members match.
      if (file.isDeclarationFile) return isMember(node) && kept.add(node.name?.text);
      if (ts.isStringLiteralLike(node)) return kept.add(node.text);
      if (ts.isElementAccessExpression(node)) {
        const key = checker.getTypeAtLocation(node.argumentExpression);
        for (const { value } of key.isUnion() ? key.types : [key]) kept.add(value);
      }
      if (listsKeys(node))
        for (const { name } of checker.getTypeAtLocation(node).getProperties()) kept.add(name);
      const [name, isInternal] = propertyUse(checker, node);
      if (!name || !ts.isIdentifier(name)) return;
      if (!isInternal || WORKERS.test(file.fileName) || name.text.length < 3) kept.add(name.text);
      uses.set(name.text, (uses.get(name.text) ?? 0) + 1);
    });
  }
  // Lit's own short names start with "_", or are single letters.
  const free = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (name) => !kept.has(name),
  );
  const names = [...uses.keys()].filter((name) => !kept.has(name)).sort((a, b) => uses.get(b) - uses.get(a));
  return new Map(names.map((name, index) => [name, free[index]]));
}

/** A TypeScript transformer that renames properties. It must run after the compiler's own. */
export const renameProperties = (names) => (context) => {
  const { factory } = context;
  const short = (name) =>
    name &&
    ts.isIdentifier(name) &&
    names.has(name.text) &&
    ts.setSourceMapRange(factory.createIdentifier(names.get(name.text)), name);

  function visit(node, parent) {
    const isProperty =
      ts.isPropertyAccessExpression(node) || ts.isClassElement(node) || ts.isObjectLiteralElement(node);
    const isBinding = ts.isBindingElement(node) && ts.isObjectBindingPattern(parent) && !node.dotDotDotToken;
    const key = isBinding ? (node.propertyName ?? node.name) : isProperty && node.name;
    const renamed = short(key);
    if (renamed && ts.isShorthandPropertyAssignment(node)) {
      const { name, objectAssignmentInitializer: fallback } = node;
      return factory.createPropertyAssignment(
        renamed,
        fallback ? factory.createAssignment(name, fallback) : name,
      );
    }
    const visited = ts.visitEachChild(
      node,
      (child) => (renamed && !isBinding && child === key ? renamed : visit(child, node)),
      context,
    );
    return renamed && isBinding
      ? factory.updateBindingElement(visited, undefined, renamed, visited.name, visited.initializer)
      : visited;
  }
  return visit;
};
