// Finds the syntax and the platform's APIs that a browser lacks, by esbuild's tables and MDN's.

import { createRequire } from 'node:module';
import { transformSync } from 'esbuild';
import ts from 'typescript';

const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** Whether a script has syntax that esbuild would have to rewrite for one of `browsers`. */
export function hasNewerSyntax(code, browsers) {
  const target = Object.entries(browsers).map(([name, version]) => name + version);
  // esbuild counts \p{…} as missing wherever a browser's Unicode tables are not the latest.
  const supported = { 'regexp-unicode-property-escapes': true };
  return transformSync(code, { target, supported }).code !== transformSync(code).code;
}

/** MDN's name for what TypeScript calls an interface. */
const mdnName = (name) =>
  name
    .replace(/^Readonly(?=Array|Map|Set)|Constructor$/, '')
    .replace(/^(Big)?(Uint|Int|Float)\d+\w*Array$/, 'TypedArray')
    .replace(/^IteratorObject$/, 'Iterator');

const isPlatforms = (symbol) =>
  symbol?.declarations?.some((node) => /typescript\/lib\/lib\./.test(node.getSourceFile().fileName));

/** A type's name, then those of all that it extends. MDN lists a mixin's members under the interfaces that have it. */
function lineage(checker, type) {
  const target = type.target ?? type;
  const others = type.isUnionOrIntersection()
    ? type.types
    : target.isClassOrInterface()
      ? checker.getBaseTypes(target)
      : [];
  return [type.symbol?.name, ...others.flatMap((other) => lineage(checker, other))];
}

/** The name and MDN's entry of the member or global that a node uses, if that is the platform's. */
function featureAt(checker, node) {
  const { parent, text: name } = node;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const isTakenApart =
    ts.isBindingElement(parent) &&
    ts.isObjectBindingPattern(parent.parent) &&
    (parent.propertyName ?? parent.name) === node;
  const holder = isMember ? parent.expression : isTakenApart ? parent.parent : undefined;
  if (!holder) {
    if (!isPlatforms(checker.getSymbolAtLocation(node))) return [];
    return [name, javascript.builtins[name] ?? api[name] ?? api.Window[name]];
  }
  // A call through "?." allows for its absence.
  if (parent.parent.questionDotToken && ts.isCallExpression(parent.parent)) return [];
  const type = checker.getApparentType(checker.getTypeAtLocation(holder).getNonNullableType());
  const member = type.getProperty(name);
  if (!isPlatforms(member)) return [];
  const declarer = member.declarations[0].parent;
  if (ts.isTypeLiteralNode(declarer)) {
    const owner = declarer.parent.name?.text;
    return [`${owner}.${name}`, api[owner]?.[`${name}_static`]];
  }
  for (const owner of [declarer.name?.text, ...lineage(checker, type)].filter(Boolean).map(mdnName)) {
    const entry = (javascript.builtins[owner] ?? api[owner])?.[name];
    if (entry) return [`${owner}.${name}`, entry];
  }
  return [name, api[name]];
}

const versionOf = (text) =>
  text
    .replace('≤', '')
    .split('.')
    .reduce((sum, part, index) => sum + part / 100 ** index, 0);

function isSupported({ support }, browser, version) {
  return [support[browser]]
    .flat()
    .some(
      ({ version_added: added, prefix, flags, alternative_name: alias }) =>
        added && !prefix && !flags && !alias && versionOf(added) <= versionOf(version),
    );
}

/** Each API that these files, or those that they import, use and one of `browsers` lacks. It maps to where and which. */
export function newerApis(files, browsers) {
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    allowJs: true,
    types: [],
    strict: true,
  });
  const checker = program.getTypeChecker();
  const found = {};
  for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    const visit = (node) => {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
      const [name, entry] = ts.isIdentifier(node) ? featureAt(checker, node) : [];
      const lacking = Object.keys(entry?.__compat ? browsers : {}).filter(
        (browser) => !isSupported(entry.__compat, browser, browsers[browser]),
      );
      if (lacking.length) found[name] ??= `${file.fileName}: not in ${lacking.join(', ')}`;
      node.forEachChild(visit);
    };
    visit(file);
  }
  return found;
}
