// The lint rule that keeps the source's layout. Each case is a line added to a real file.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import { importsRule } from '../../scripts/eslint-imports.js';
import { root } from '../../scripts/run.js';

const config = {
  files: ['**/*.ts'],
  languageOptions: { parser: typescript.parser },
  plugins: { own: { rules: { imports: importsRule } } },
  rules: { 'own/imports': 'error' },
};

function complaints(name, line) {
  const file = join(root, 'src', name);
  const messages = new Linter({ cwd: root }).verify(`${line}\n${readFileSync(file, 'utf8')}`, config, file);
  return messages.map(({ message }) => message).join('\n');
}

for (const [what, file, line, expected] of [
  [
    'a feature in the kernel',
    'kernel/chunk.ts',
    "import type { A } from '../features/files/index.js';",
    /kernel. may not import features/,
  ],
  [
    'a lazy feature in the kernel',
    'kernel/chunk.ts',
    "void import('../features/files/files.js');",
    /kernel. may not import features/,
  ],
  [
    "another feature's file",
    'features/effect/gl-effect.ts',
    "import { a } from '../files/files.js';",
    /through its index.ts/,
  ],
  [
    'a circle of types across folders',
    'kernel/graph/view.ts',
    "import type { A } from '../frame/inputs.js'; import type { B } from '../frame/frame.js';",
    /crosses folders/,
  ],
  [
    'an add-on that reaches past the public interface',
    'features/splats/record.ts',
    "import { a } from '../../support/numbers.js';",
    /only entries.extend/,
  ],
  ['a circle of four', 'kernel/graph/view.ts', "import type { A } from './layer.js';", /more than 3 files/],
]) {
  test(`it refuses ${what}`, () => {
    assert.equal(complaints(file, ''), '');
    assert.match(complaints(file, line), expected);
  });
}
