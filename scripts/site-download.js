// The zip that the site's Get started page offers.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { marked } from 'marked';
import { chapters } from '../demo/pages/chapters.js';
import { root } from './run.js';

/** A fixed date, so that the same files give the same zip. */
const MODIFIED = '2000-01-01T12:00:00';

/** The dist/ of a site's folder, with the licence and the manual's first example as index.html. */
export function libraryZip(folder) {
  const firstExample = marked.lexer(chapters[0].markdown).find(({ lang }) => lang === 'html');
  const files = {
    'index.html': strToU8(`${firstExample.text}\n`),
    LICENSE: readFileSync(join(root, 'LICENSE')),
  };
  for (const entry of readdirSync(join(folder, 'dist'), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path).replaceAll(sep, '/')] = readFileSync(path);
  }
  return zipSync(files, { mtime: MODIFIED });
}
