import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { compactGlsl } from './compact-glsl.js';
import { findConstants, inlineConstants } from './constants.js';
import { ENTRY, internalNames, renameProperties } from './internal-names.js';
import { root } from './run.js';
import { functionsAsArrows, localsAsLet, privatesByNumber } from './shorter-syntax.js';

const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
const compilerOptions = {
  ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
  module: ts.ModuleKind.ES2022,
  sourceMap: true,
};

function shorteningTransformers() {
  // Constants are found by their places, so the checker must read the same text as the compiler.
  const host = ts.createCompilerHost(compilerOptions);
  host.readFile = (name) => {
    const code = ts.sys.readFile(name);
    return code && compactGlsl(code, name);
  };
  const program = ts.createProgram([ENTRY], compilerOptions, host);
  return {
    before: [inlineConstants(findConstants(program))],
    after: [renameProperties(internalNames(program)), localsAsLet, functionsAsArrows, privatesByNumber],
  };
}

let shortening;

/** A rollup plugin that compiles TypeScript file by file. Checking the types is left to tsc. */
export function typescript({ shortensNames = false } = {}) {
  const transformers = shortensNames ? (shortening ??= shorteningTransformers()) : {};
  return {
    name: 'typescript',
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !source.startsWith('.')) return null;
      const file = resolve(dirname(importer), source.replace(/\.js$/, '.ts'));
      return existsSync(file) ? file : null;
    },
    transform(code, fileName) {
      if (!fileName.endsWith('.ts')) return null;
      const { outputText, sourceMapText } = ts.transpileModule(compactGlsl(code, fileName), {
        fileName,
        compilerOptions,
        transformers,
      });
      return { code: outputText, map: sourceMapText };
    },
  };
}
