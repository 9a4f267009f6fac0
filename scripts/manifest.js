// Writes custom-elements.json and the reference page from the source or, with --check, fails when they are stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { elementsPlugin } from './manifest-plugin.js';
import { referencePage } from './reference.js';
import { quit, root } from './run.js';

const FOLDER = 'src';

// Git may check files out with CRLF, which must not make the manifest differ.
const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

const modules = readdirSync(join(root, FOLDER), { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => `${FOLDER}/${name.replaceAll('\\', '/')}`)
  .sort()
  .map((path) => ts.createSourceFile(path, readText(join(root, path)), ts.ScriptTarget.ES2022, true));
const manifest = create({ modules, plugins: [elementsPlugin()] });

/** The keywords behind each alias such as `DrawMode`, which mean more to an editor or a reader than its name. */
const keywordTypes = new Map(
  readdirSync(join(root, 'src'), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => [...readText(join(root, 'src', name)).matchAll(/type (\w+) =((?:[\s|]*'[^']+')+);/g)])
    .map(([, alias, union]) => [alias, union.match(/'[^']+'/g).join(' | ')]),
);
const [, supplied] = /SUPPLIED_UNIFORMS = \{(.*?)^\}/ms.exec(
  readText(join(root, 'src/values/supplied-names.ts')),
);
keywordTypes.set(
  'SuppliedUniform',
  Array.from(supplied.matchAll(/^ {2}'?([\w-]+)'?:/gm), ([, name]) => `'${name}'`).join(' | '),
);
for (const { attributes = [] } of manifest.modules.flatMap(({ declarations }) => declarations)) {
  for (const { type } of attributes) {
    if (type) type.text = type.text.replace(/(?<!['\w-])\w+/g, (word) => keywordTypes.get(word) ?? word);
  }
}

for (const [name, text] of [
  ['custom-elements.json', `${JSON.stringify(manifest, null, 2)}\n`],
  ['docs/reference.md', referencePage(manifest)],
]) {
  const file = join(root, name);
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (!existsSync(file) || readText(file) !== text) {
    quit(`${name} is out of date: run \`npm run manifest\` and commit the result.`);
  }
}
