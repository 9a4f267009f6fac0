// Writes what frameworks and editors read, from custom-elements.json. It runs last in the build.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vsCodeData, webTypes } from './integrations/editor-data.js';
import { elementsOf } from './integrations/elements.js';
import { declarationFiles } from './integrations/typings.js';
import { root } from './run.js';

const readJson = (name) => JSON.parse(readFileSync(join(root, name), 'utf8'));

function write(name, text) {
  const file = join(root, 'dist', name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

const elements = elementsOf(readJson('custom-elements.json'));

for (const [name, text] of Object.entries(declarationFiles(elements))) write(`types/${name}.d.ts`, text);
// Only the full entry picks, so only its types put a hit on pointer events.
appendFileSync(join(root, 'dist/types/entries/index.d.ts'), "import '../events.js';\n");

write('editors/vscode.html-custom-data.json', JSON.stringify(vsCodeData(elements), null, 2));
write('editors/web-types.json', JSON.stringify(webTypes(elements, readJson('package.json')), null, 2));
