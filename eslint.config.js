import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders that the kernel and the features build on. Each may import only those before it. */
const BASE = ['diagnostics', 'support', 'values', 'glsl', 'gpu'];

/** The files of the kernel that still call a feature directly. No file may join them. */
const KERNEL_WITH_FEATURES = [
  'src/kernel/canvas/canvas-session.ts',
  'src/kernel/canvas/gl-canvas.ts',
  'src/kernel/element/contents.ts',
  'src/kernel/element/gl-element.ts',
  'src/kernel/frame/pass.ts',
  'src/kernel/frame/renderer.ts',
  'src/kernel/graph/tree-walk.ts',
];

const litImports = {
  regex: '^(@lit/|@lit-labs/|lit(-html|-element)?($|/))',
  message: 'Only the base class of the elements knows lit.',
};
const featureImports = {
  regex: '/features/',
  allowTypeImports: true,
  message: 'The kernel calls no feature. Ask the node or the element what it can do.',
};

function restrictImports(...patterns) {
  return { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] };
}

const baseRules = BASE.map((folder, index) => ({
  files: [`src/${folder}/*.ts`],
  rules: restrictImports(litImports, {
    regex: `^\\.\\./(?!(${BASE.slice(0, index).join('|')})/)`,
    message: `Imports go one way: ${BASE.join(' ← ')} ← kernel ← features.`,
  }),
}));

export default defineConfig(
  globalIgnores(['dist', 'site', '**/.cache']),
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },

  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strict],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // An element and its node get their attributes' types by merging with an interface made from one table.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unnecessary-type-assertion': 'error',
      '@typescript-eslint/only-throw-error': 'error',
      // tsc reports these, and lets a leading underscore mark a parameter that only overrides use.
      '@typescript-eslint/no-unused-vars': 'off',
    },
  },
  { files: ['src/**/*.ts'], rules: restrictImports(litImports) },
  baseRules,
  {
    files: ['src/kernel/**'],
    ignores: KERNEL_WITH_FEATURES,
    rules: restrictImports(litImports, featureImports),
  },
  { files: ['src/kernel/element/gl-element.ts'], rules: restrictImports() },
  {
    files: ['src/**/gl-*.ts', 'src/**/*-element.ts'],
    extends: [wc.configs['flat/recommended']],
    plugins: { lit },
    settings: {
      wc: { elementBaseClasses: ['HTMLElement', 'ReactiveElement'] },
      lit: { elementBaseClasses: ['ReactiveElement'] },
    },
    rules: { 'lit/no-classfield-shadowing': 'error', 'lit/no-native-attributes': 'error' },
  },

  { files: ['*.js', 'scripts/**'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['demo/**'], languageOptions: { globals: { ...globals.browser, GlElements: 'readonly' } } },
  {
    files: ['test/browser/**'],
    languageOptions: { globals: { ...globals.browser, ...globals.mocha, testSettings: 'readonly' } },
  },
  {
    // These run in Node and send functions into a page.
    files: ['test/**'],
    ignores: ['test/browser/**'],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser, GlElements: 'readonly' } },
  },
  { files: ['test/bench/**'], languageOptions: { globals: { bench: 'readonly' } } },
);
