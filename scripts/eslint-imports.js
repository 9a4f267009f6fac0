// An ESLint rule for how the source's files may import one another. Type imports and `import()` count too.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { root } from './run.js';

const LARGEST_CIRCLE = 3;

/** Each of these may import only those before it. */
const LAYERS = ['diagnostics', 'support', 'values', 'glsl', 'gpu', 'kernel', 'features', 'entries'];

/** Features that are written as a stranger's add-on would be. */
const ADD_ONS = ['splats', 'xr'];

const stepsOf = (file) => relative(join(root, 'src'), file).split(/[\\/]/);
const targetOf = (file, path) => resolve(dirname(file), path.replace(/\.js$/, '.ts'));

const importsIn = (file, text) =>
  ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => targetOf(file, fileName));

let saved;

/** What each file on disk imports. */
const savedImports = () =>
  (saved ??= new Map(
    readdirSync(join(root, 'src'), { recursive: true })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => join(root, 'src', name))
      .map((file) => [file, importsIn(file, readFileSync(file, 'utf8'))]),
  ));

function reachedFrom(start, next) {
  const reached = new Set([start]);
  for (const file of reached) for (const other of next(file)) reached.add(other);
  return reached;
}

/** The files that `file` reaches and that reach it again, itself among them. */
function circleOf(file, text) {
  const imports = new Map(savedImports()).set(file, importsIn(file, text));
  const below = [...reachedFrom(file, (from) => imports.get(from) ?? [])];
  return reachedFrom(file, (to) => below.filter((from) => imports.get(from)?.includes(to)));
}

function faultOf(file, target, circle) {
  const [[layer, feature], [otherLayer, otherFeature, ...rest]] = [file, target].map(stepsOf);
  if (layer === 'features' && ADD_ONS.includes(feature) && otherFeature !== feature) {
    if (otherLayer !== 'entries' || otherFeature !== 'extend.ts')
      return `${feature}/ is an add-on, and may import only entries/extend.ts.`;
  } else if (LAYERS.indexOf(otherLayer) > LAYERS.indexOf(layer))
    return `${layer}/ may not import ${otherLayer}/. Imports go one way: ${LAYERS.join(' ← ')}.`;
  if (layer === 'features' && otherLayer === layer && otherFeature !== feature && rest.join() !== 'index.ts')
    return `Import the feature ${otherFeature} through its index.ts.`;
  if (!circle.has(target)) return undefined;
  const names = [...circle].map((member) => stepsOf(member).join('/')).join(', ');
  if (dirname(target) !== dirname(file)) return `A circle of imports crosses folders: ${names}.`;
  if (circle.size > LARGEST_CIRCLE)
    return `A circle of imports has more than ${LARGEST_CIRCLE} files: ${names}.`;
}

export const importsRule = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const { filename: file, sourceCode } = context;
    const circle = circleOf(file, sourceCode.text);
    const check = ({ source }) => {
      const message = source?.value?.startsWith('.') && faultOf(file, targetOf(file, source.value), circle);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
