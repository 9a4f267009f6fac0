import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { compactGlsl } from './compact-glsl.js';
import { findConstants, inlineConstants } from './constants.js';
import { root } from './run.js';
import { constsAsLet, functionsAsArrows, privatesByNumber, pureConstants } from './shorter-syntax.js';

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
  const entries = readdirSync(join(root, 'src/entries')).map((name) => join(root, 'src/entries', name));
  return {
    before: [inlineConstants(findConstants(ts.createProgram(entries, compilerOptions, host)))],
    after: [pureConstants, functionsAsArrows, constsAsLet, privatesByNumber],
  };
}

let shortening;
/** Every build of one run shares what the first compiled. */
const compiled = new Map();

/** A rollup plugin that compiles TypeScript file by file. Checking the types is left to tsc. */
export function typescript({ shortensSyntax = false } = {}) {
  const transformers = shortensSyntax ? (shortening ??= shorteningTransformers()) : {};
  return {
    name: 'typescript',
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !source.startsWith('.')) return null;
      const file = resolve(dirname(importer), source.replace(/\.js$/, '.ts'));
      return existsSync(file) ? file : null;
    },
    transform(code, fileName) {
      if (!fileName.endsWith('.ts')) return null;
      const key = `${shortensSyntax} ${fileName} ${code}`;
      if (!compiled.has(key))
        compiled.set(
          key,
          ts.transpileModule(compactGlsl(code, fileName), { fileName, compilerOptions, transformers }),
        );
      const { outputText, sourceMapText } = compiled.get(key);
      return { code: outputText, map: sourceMapText };
    },
  };
}
