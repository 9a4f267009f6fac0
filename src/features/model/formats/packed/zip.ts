// Finds the model in a zip archive, as among dropped files. A separate chunk, loaded only for an archive.

import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { loadFailed } from '../../../files/index.js';
import { archivesAmong, finder, firstModel, modelEndings } from '../../loading/local-files.js';
import { isInline, type ModelFiles } from '../../loading/model-files.js';
import { invalidModel, type Reading } from '../reading.js';
import type { Bytes } from './inflate.js';
import { entriesOf, is3mfPackage, type ZipEntry } from './zip-entry.js';

/** Sketchfab puts the author's archive in one of its own. An archive can also be made to hold itself. */
const MOST_ARCHIVES_OPENED = 8;

const OTHER_MODEL = /\.(fbx|blend|dae|usd[acz]?|3ds|max|m[ab]|c4d|skp|ste?p|ige?s|f3d|sldprt|scad|amf)$/i;
const OTHER_ARCHIVE = /\.(rar|7z|tar|tgz)$/i;

function noModel(paths: readonly string[]): Diagnostic {
  const [model, archive] = [OTHER_MODEL, OTHER_ARCHIVE].map((kind) => paths.find((path) => kind.test(path)));
  if (model)
    return invalidModel(
      `it is a zip archive whose model, "${model}", is in a format that is not read. Export it as GLB`,
    );
  const advice = archive ? `. Unpack "${archive}" first` : '';
  return invalidModel(`it is a zip archive that holds no ${modelEndings()} file${advice}`);
}

/** An entry as a model. What it names is looked for in its archive, then in any files around that, and never online. */
function filesOf(main: ZipEntry, entries: readonly ZipEntry[], outer: ModelFiles): ModelFiles {
  const findInside = finder(entries, main.path);
  const find: ModelFiles['find'] = (name) => findInside(name) ?? outer.find?.(name);
  return {
    name: `${outer.name}/${main.path}`,
    path: main.path,
    main: () => main.bytes(),
    find,
    async named(name) {
      const file = isInline(name) ? outer.named(name) : find(name);
      if (!file) throw loadFailed(name, 'it is not in the zip archive');
      return file;
    },
  };
}

/** The first model in an archive, or else in the archives that it holds, with its bytes. A 3MF file is its own model. */
export async function openZip(
  bytes: Bytes,
  files: ModelFiles,
  reading: Reading,
): Promise<[Bytes, ModelFiles]> {
  const seen: string[] = [];
  let opened = 0;

  async function search(zip: Bytes, outer: ModelFiles): Promise<[Bytes, ModelFiles] | undefined> {
    if (++opened > MOST_ARCHIVES_OPENED)
      throw new Diagnostic(
        'limit-exceeded',
        `no model is in the first ${MOST_ARCHIVES_OPENED} of its zip archives.`,
      );
    const entries = await entriesOf(zip, reading);
    if (is3mfPackage(entries)) return [zip, outer];
    const main = firstModel(entries);
    if (main) return [await main.bytes(), filesOf(main, entries, outer)];
    for (const { path } of entries) if (!path.startsWith('__MACOSX/')) seen.push(path);
    for (const inner of archivesAmong(entries)) {
      const found = await search(await inner.bytes(), filesOf(inner, entries, outer));
      if (found) return found;
    }
    return undefined;
  }

  const found = await search(bytes, files);
  if (!found) throw noModel(seen);
  return found;
}
