import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importsRule } from './scripts/eslint-imports.js';

const litImports = {
  regex: '^(@lit/|@lit-labs/|lit(-html|-element)?($|/))',
  allowTypeImports: true,
  message: 'Only the base class of the elements knows lit.',
};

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
  {
    files: ['src/**/*.ts'],
    plugins: { own: { rules: { imports: importsRule } } },
    rules: { 'own/imports': 'error' },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/kernel/element/gl-element.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [litImports] }] },
  },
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
