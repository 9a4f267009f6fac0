import { readFileSync, rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import {
  buildHash,
  companionChunks,
  followerImports,
  matrixCopies,
  parallelChunks,
  pureColorMaps,
  shortLinks,
  textCopy,
  withoutLitStyles,
} from './scripts/chunk-plugins.js';
import { decoders } from './scripts/decoders-plugin.js';
import { papaParse } from './scripts/papaparse-plugin.js';
import { browserModule, GLOBAL_ENTRY, globalEntry, thirdPartyLicenses } from './scripts/rollup-packaging.js';
import { typescript } from './scripts/rollup-typescript.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isDependency = (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));

// Files from an earlier build would otherwise be published with this one.
const clean = { name: 'clean', buildStart: () => rmSync('dist', { recursive: true, force: true }) };

const common = {
  context: 'globalThis',
  // A feature's index.ts re-exports code that is lazy too. Only the entries do anything by being imported.
  treeshake: { moduleSideEffects: (id) => !/src[\\/](?!entries)/.test(id) },
  onwarn(warning, warn) {
    // Rollup would only warn, and leave a script that fails in the browser.
    if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
    // A dependency's own circles are not ours to mend.
    if (!(warning.code === 'CIRCULAR_DEPENDENCY' && warning.ids[0].includes('node_modules'))) warn(warning);
  },
};

/** Names local variables in lower case alone, which compresses better than mixed case. Terser runs it in a worker. */
const lowerCaseNames = {
  get(count) {
    const letters = 'etsirnaolhcdpumfgvbwyxkjzq';
    let name = '';
    for (let left = count; left >= 0; left = Math.floor(left / letters.length) - 1)
      name += letters[left % letters.length];
    return name;
  },
};

const hash = buildHash();
const chunkPath = (preset, name) => `chunks/${preset ? `${preset}/` : ''}${name}-${hash}`;
const PRESETS = ['shader', 'mesh', 'viewer'];

/**
 * A chunk that the code asks for is named for its entry point, and numbered before the hash if that name is taken. One that
 * only holds what others share has just a number, which costs the first script less to list.
 */
function chunkNamer(preset) {
  const names = [];
  return ({ name: own, isDynamicEntry }) => {
    const name = isDynamicEntry ? own : '';
    const count = names.filter((other) => other === name).length;
    names.push(name);
    // The decoders' workers import nothing, so all the scripts share one copy of each.
    return `${chunkPath(name.endsWith('-worker') ? undefined : preset, name + (count || !name ? count + 1 : ''))}.js`;
  };
}

/** The classic script of a preset, or with none that of the whole library. */
const classic = (preset) => ({
  ...common,
  input: GLOBAL_ENTRY,
  plugins: [
    !preset && clean,
    globalEntry(preset ? [preset, 'extend-base'] : ['index', 'extend']),
    !preset && companionChunks(),
    !preset && textCopy(),
    decoders(),
    papaParse(),
    typescript({ shortensSyntax: true }),
    !preset && followerImports,
    matrixCopies(preset),
    withoutLitStyles,
    pureColorMaps,
    nodeResolve({ browser: true, exportConditions: ['production'] }),
  ],
  preserveEntrySignatures: false,
  output: {
    dir: 'dist',
    entryFileNames: `gl-elements.${preset ? `${preset}.` : ''}min.js`,
    chunkFileNames: chunkNamer(preset),
    format: 'amd',
    amd: { autoId: true, define: 'defineGlElements' },
    banner: ({ isEntry }) => (isEntry ? readFileSync('scripts/classic-loader.js', 'utf8') : ''),
    // Node has no HTMLElement for the classes to extend.
    intro: ({ isEntry }) => (isEntry ? 'const { HTMLElement = class {} } = globalThis;' : ''),
    generatedCode: { preset: 'es2015', symbols: false },
    minifyInternalExports: true,
    freeze: false,
    sourcemap: true,
    // A classic script is read in its page's encoding, which need not be UTF-8.
    plugins: [
      parallelChunks(),
      shortLinks((name) => `./${chunkPath(preset, name)}`),
      // A function that is inlined where it is called becomes a closure, made anew for each mesh of each frame.
      terser({
        ecma: 2020,
        compress: {
          passes: 3,
          reduce_funcs: false,
          inline: 1,
          keep_fargs: false,
        },
        mangle: { nth_identifier: lowerCaseNames },
        format: { ascii_only: true },
      }),
      !preset && browserModule('gl-elements.module.js'),
      !preset && thirdPartyLicenses('THIRD-PARTY-LICENSES.txt'),
    ],
  },
});

export default [
  classic(),
  ...PRESETS.map(classic),
  {
    ...common,
    // Built together, so that a page that imports several gets one copy of each class.
    input: ['index', 'core', 'extend', ...PRESETS].map((name) => `src/entries/${name}.ts`),
    external: isDependency,
    plugins: [decoders(), papaParse(), typescript({ shortensSyntax: true }), nodeResolve({ browser: true })],
    output: { dir: 'dist/esm', format: 'es', sourcemap: true, chunkFileNames: 'chunks/[name].js' },
  },
];
