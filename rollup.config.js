import { readFileSync, rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { matrixCopies, parallelChunks } from './scripts/chunk-plugins.js';
import { decoders } from './scripts/decoders-plugin.js';
import { browserModule, thirdPartyLicenses } from './scripts/rollup-packaging.js';
import { typescript } from './scripts/rollup-typescript.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isDependency = (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));

// Files from an earlier build would otherwise be published with this one.
const clean = { name: 'clean', buildStart: () => rmSync('dist', { recursive: true, force: true }) };

const common = {
  context: 'globalThis',
  onwarn(warning, warn) {
    // Rollup would only warn, and leave a script that fails in the browser.
    if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
    warn(warning);
  },
};

export default [
  {
    ...common,
    input: 'src/entries/index.ts',
    plugins: [
      clean,
      decoders(),
      typescript({ shortensNames: true }),
      matrixCopies(),
      nodeResolve({ browser: true, exportConditions: ['production'] }),
    ],
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: 'dist',
      entryFileNames: 'gl-elements.min.js',
      chunkFileNames: 'chunks/[name]-[hash].js',
      format: 'amd',
      amd: { autoId: true, define: 'defineGlElements' },
      banner: ({ isEntry }) => (isEntry ? readFileSync('scripts/classic-loader.js', 'utf8') : ''),
      // Node has no HTMLElement for the classes to extend.
      intro: ({ isEntry }) => (isEntry ? 'const { HTMLElement = class {} } = globalThis;' : ''),
      generatedCode: { preset: 'es2015', symbols: false },
      minifyInternalExports: true,
      sourcemap: true,
      // A classic script is read in its page's encoding, which need not be UTF-8.
      plugins: [
        parallelChunks(),
        // A function that is inlined where it is called becomes a closure, made anew for each mesh of each frame.
        terser({ ecma: 2020, compress: { passes: 2, reduce_funcs: false }, format: { ascii_only: true } }),
        browserModule('gl-elements.module.js'),
        thirdPartyLicenses('THIRD-PARTY-LICENSES.txt'),
      ],
    },
  },
  {
    ...common,
    // Built together, so that a page that imports both gets one copy of each class.
    input: ['src/entries/index.ts', 'src/entries/core.ts'],
    external: isDependency,
    plugins: [decoders(), typescript({ shortensNames: true }), nodeResolve()],
    output: { dir: 'dist/esm', format: 'es', sourcemap: true, chunkFileNames: 'chunks/[name].js' },
  },
];
