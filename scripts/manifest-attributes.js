// Reads the elements' attribute tables: what they say at run time, and their comments and types from the compiler.

import { build } from 'esbuild';
import ts from 'typescript';
import { root } from './run.js';

const ENTRY = `${root}src/entries/index.ts`;

const withoutChunks = {
  name: 'without-chunks',
  setup: (build) =>
    build.onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    ),
};

/** The library's exports, the classes that it loads on first sight, and `attributeName`. It defines no element outside a browser. */
async function loadLibrary() {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * from './entries/index.js'; export { GlGround } from './features/ground/gl-ground.js';
        export { GlDecal } from './features/decal/gl-decal.js';
        export { GlFog } from './features/fog/gl-fog.js'; export { GlClip } from './features/clip/gl-clip.js';
        export { GlAxes } from './features/axes/gl-axes.js';
        export { GlText } from './features/text/gl-text.js';
        export { attributeName } from './kernel/graph/attribute.js';`,
      resolveDir: `${root}src`,
    },
    bundle: true,
    platform: 'node',
    format: 'esm',
    plugins: [withoutChunks],
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** Gives a function from the name of an element's class to its attributes and properties, its own table's first. */
export async function attributeReader() {
  const library = await loadLibrary();
  const program = ts.createProgram([ENTRY], { strict: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY)));

  return (className) => {
    const type = checker.getDeclaredTypeOfSymbol(
      checker.getAliasedSymbol(exported.find(({ name }) => name === className)),
    );
    const tables = new Map();
    for (const [key, { parse, defaultText, isInMarkup }] of Object.entries(
      library[className].Node.attributes,
    )) {
      const [row] = type.getProperty(key).declarations;
      const [, input] = checker.getTypeArguments(checker.getTypeAtLocation(row.initializer));
      const keywords = parse.keywords?.map((word) => `'${word}'`);
      if (!tables.has(row.parent)) tables.set(row.parent, []);
      tables.get(row.parent).push({
        key,
        name: isInMarkup ? library.attributeName(key) : undefined,
        type: {
          text: keywords
            ? [...keywords, 'null', 'undefined'].join(' | ')
            : checker.typeToString(
                input,
                undefined,
                ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
              ),
        },
        defaultText,
        description: ts.displayPartsToString(row.symbol.getDocumentationComment(checker)),
      });
    }
    return [...tables.values()].reverse().flat();
  };
}
