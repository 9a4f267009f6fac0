// Writes custom-elements.json and the reference page from the source or, with --check, fails when they are stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { attributeReader } from './manifest-attributes.js';
import { elementsPlugin } from './manifest-plugin.js';
import { referencePage } from './reference.js';
import { quit, root } from './run.js';

const FOLDER = 'src';

// Git may check files out with CRLF, which must not make the manifest differ.
const readText = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

const modules = readdirSync(join(root, FOLDER), { recursive: true })
  .filter((name) => /(gl-\w+|-element)\.ts$/.test(name))
  .map((name) => `${FOLDER}/${name.replaceAll('\\', '/')}`)
  .sort((a, b) => basename(a).localeCompare(basename(b), 'en'))
  .map((path) => ts.createSourceFile(path, readText(join(root, path)), ts.ScriptTarget.ES2022, true));
const manifest = create({ modules, plugins: [elementsPlugin(await attributeReader())] });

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
