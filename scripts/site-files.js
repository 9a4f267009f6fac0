import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { pages } from '../demo/pages/index.js';
import { llmsFiles } from '../demo/pages/llms.js';
import { searchEntries } from '../demo/pages/manual.js';
import { packageSections } from './rollup-packaging.js';
import { root } from './run.js';
import { libraryZip } from './site-download.js';

const PAGE_SCRIPTS = [
  'front-page.js',
  'example-page.js',
  'lesson-page.js',
  'manual-page.js',
  'playground-page.js',
  'failures.js',
];

const filesIn = (folder, inner) => readdirSync(join(folder, inner)).map((name) => `${inner}/${name}`);

function copyLibrary(folder) {
  const dist = join(root, 'dist');
  const filter = (path) => !/^(esm|types)$/.test(relative(dist, path));
  cpSync(dist, join(folder, 'dist'), { recursive: true, filter });
}

/** Bundles files of demo/site, and gives the paths of all that went in. */
async function bundle(folder, names, options) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: names.map((name) => `demo/site/${name}`),
    outdir: join(folder, 'assets'),
    bundle: true,
    minify: true,
    metafile: true,
    loader: { '.svg': 'copy' },
    ...options,
  });
  return Object.keys(metafile.inputs);
}

/** Writes the whole site into a folder of the repository, in place of what was there. dist/ must be built. */
export async function writeSite(name) {
  const folder = join(root, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  copyLibrary(folder);
  cpSync(join(root, 'demo/media'), join(folder, 'media'), { recursive: true });
  const generated = [
    ...pages,
    ...llmsFiles,
    ['search.json', JSON.stringify(searchEntries)],
    ['gl-elements.zip', libraryZip(folder)],
  ];
  for (const [file, contents] of generated) writeFileSync(join(folder, file), contents);

  const chunks = filesIn(folder, 'dist/chunks').filter((path) => path.endsWith('.js'));
  const define = { SITE_FILES: JSON.stringify({ chunks, media: filesIn(folder, 'media') }) };
  const inputs = await bundle(folder, PAGE_SCRIPTS, { format: 'esm', splitting: true, define });
  // The preview's frame can load a classic script from any host, and a module only from one with CORS.
  await bundle(folder, ['frame.js', 'style.css', 'stage.css', 'icon.svg'], { format: 'iife' });
  writeFileSync(
    join(folder, 'licences.txt'),
    packageSections(inputs.map((path) => join(root, path))).join('\n\n'),
  );
}
