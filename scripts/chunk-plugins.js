// Rollup plugins that decide what the classic script's chunks hold, and when they are fetched.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Source that the first script never holds, and that calls much of gl-matrix. */
const PARTS_WITH_MATRICES = RegExp(
  `src/features/(${[
    'model/formats/gltf/far-nodes|model/formats/gltf/clips|model/custom|model/formats|model',
    'mesh/space/anchors|mesh/space/world-sphere|mesh/ordering/coplanar|mesh/ordering/transparency|geometry/planar',
    'scene-tools|animation|axes|texture-camera|light|ground|decal|glyphs|clip|shapes|text/billboard|shader/surface-slopes|material/plane|label|camera/controls/(orbit|zoom-limit|double-click|framing|tight-fit|look|fly|file-camera)|picking/(clear-pixels|screen-bounds)',
  ].join('|')})`,
);

/**
 * Gives those parts their own copies of gl-matrix, cut down to what they call. Rollup keeps a module in one piece,
 * so a shared copy would put every function that any part uses in the first script.
 */
export function matrixCopies(preset) {
  const mark = '?for=';
  return {
    name: 'matrix-copies',
    async resolveId(source, importer = '') {
      const [file, inherited] = importer.split(mark);
      const part =
        source === 'gl-matrix' ? PARTS_WITH_MATRICES.exec(file.replaceAll('\\', '/'))?.[1] : inherited;
      // The viewer's first script holds these parts.
      if (
        !part ||
        (preset === 'viewer' &&
          /^(model|model\/formats|camera.controls.(orbit|framing|tight-fit))$/.test(part))
      )
        return null;
      const resolved = await this.resolve(source, file);
      return { ...resolved, id: resolved.id + mark + encodeURIComponent(part) };
    },
    // `forEach` is made by a call as the module loads, and so would stay in every copy.
    transform: (code, id) =>
      id.includes('gl-matrix')
        ? { code: code.replace('var forEach = function', 'var forEach = /*#__PURE__*/function'), map: null }
        : null,
    load(id) {
      return id.includes(mark) ? this.fs.readFile(id.split(mark)[0], { encoding: 'utf8' }) : null;
    },
  };
}

/** Gives the axes a copy of what they use of the texts' code, so that neither needs a further request for it. */
export function textCopy() {
  const mark = '.for-axes.ts';
  return {
    name: 'text-copy',
    async resolveId(source, importer = '') {
      if (!importer.endsWith(mark) && !/src.features.axes/.test(importer)) return null;
      const { id = '' } = (await this.resolve(source, importer)) ?? {};
      return /src.features.text/.test(id) ? id.replace(/\.ts$/, mark) : null;
    },
    load: (id) => (id.endsWith(mark) ? readFileSync(id.replace(mark, '.ts'), 'utf8') : null),
  };
}

/** d3's colour maps come in one file, which builds them all as it loads. This lets a build leave out the unused ones. */
export const pureColorMaps = {
  name: 'pure-color-maps',
  transform: (code, id) =>
    id.includes('d3-scale-chromatic')
      ? { code: code.replace(/^(var [\w$]+ = )([^;{]+);$/gm, '$1/*#__PURE__*/(() => $2)();'), map: null }
      : null,
};

/** Lit's style sheets are for shadow roots that it renders, and our elements have none. Rollup cannot tell, so it is told. */
export const withoutLitStyles = {
  name: 'without-lit-styles',
  load: (id) =>
    /reactive-element[\\/]css-tag\.js$/.test(id)
      ? 'export let CSSResult, css, supportsAdoptingStyleSheets, unsafeCSS, adoptStyles = () => {}, getCompatibleStyle = adoptStyles;'
      : null,
};

/** Small modules that are mostly wanted together. Each would otherwise be a request of its own, of which half is overhead. */
const COMPANIONS = [
  `gpu/picture gpu/textures gpu/shrink-texels gpu/sampler-types gpu/floats diagnostics/pixel-limit support/canvas-2d
   glsl/bumping values/srgb features/pbr/uv-transform features/material/map-samplers
   features/texture/sampling/float-sampling features/texture/sampling/effect-inputs`,
  'kernel/element/fire-soon kernel/canvas/focusable',
].map((group) => group.split(/\s+/).map((path) => resolve('src', `${path}.ts`)));

/**
 * Makes each group one chunk, by sending every import of a member through a module that imports them all. Rollup's
 * `manualChunks` would split the first script. This is not for presets, whose first scripts hold some of the members.
 */
export function companionChunks() {
  const mark = '\0companions-';
  return {
    name: 'companion-chunks',
    async resolveId(source, importer) {
      if (importer?.startsWith(mark)) return source;
      const { id } = (source.startsWith('.') && (await this.resolve(source, importer))) || {};
      const group = COMPANIONS.findIndex((members) => members.includes(id) && !members.includes(importer));
      return group < 0 ? null : { id: mark + group, moduleSideEffects: true };
    },
    load: (id) =>
      id.startsWith(mark)
        ? COMPANIONS[id.slice(mark.length)].map((path) => `export * from ${JSON.stringify(path)};`).join('')
        : null,
    transform: (_, id) => (COMPANIONS.flat().includes(id) ? { moduleSideEffects: 'no-treeshake' } : null),
  };
}

/** Modules of src/features, each with those that are seldom loaded without it. */
const FOLLOWERS = Object.entries({
  'model/model-view':
    /model.(formats.\w+.index|formats.any-format|skinning.skinning|large.preparation)\.ts$|file-camera\.ts$/,
  'model/formats/gltf/index':
    /gltf.(moving|draco-meshes|ktx2|material-layers|meshopt-views|pointers|instances)\.ts$/,
  'model/formats/reading': /model-view\.ts$/,
  'model/model': /model-view\.ts$/,
  'pbr/file-material': /scene-tools\.ts$/,
  'texture/typed/chunks': /gl-texture\.ts$/,
  'table/buffer-source': /csv-reader\.ts$/,
  'files/download': /pauser\.ts$/,
}).map(([path, followers]) => [resolve('src/features', `${path}.ts`), followers]);

/** Has the followers import that module. What they share with it then stays with it, and is not split into small chunks. */
export const followerImports = {
  name: 'follower-imports',
  transform(code, id) {
    const leaders = FOLLOWERS.filter(([, followers]) => followers.test(id));
    return {
      code: code + leaders.map(([leader]) => `\nimport ${JSON.stringify(leader)};`).join(''),
      map: null,
      ...(FOLLOWERS.some(([leader]) => leader === id) && { moduleSideEffects: 'no-treeshake' }),
    };
  },
};

/** Has a chunk fetched together with those that it imports, where each would otherwise wait for the one before. */
export function parallelChunks() {
  return {
    name: 'parallel-chunks',
    renderDynamicImport({ chunk: importer, getTargetChunkImports }) {
      const needs = (getTargetChunkImports() ?? []).filter(
        ({ chunk }) => chunk && !chunk.isEntry && chunk.moduleIds[0] !== importer.moduleIds[0],
      );
      const paths = needs.map(({ resolvedImportPath }) => `, ${resolvedImportPath.replace(/\.js'$/, "'")}`);
      return { left: 'require([', right: `${paths.join('')}])` };
    },
  };
}

/**
 * Shortens what the first script says of its chunks, which is all that a page without them pays for them. It lists
 * chunks by their bare names, and gives them its some two hundred exports by position, and not by name.
 * `pathOf` gives a chunk's path from its name. No line moves, so the source maps hold.
 */
export function shortLinks(pathOf) {
  return {
    name: 'short-links',
    renderChunk(code, chunk, _, { chunks }) {
      const entry = Object.values(chunks).find(({ isEntry }) => isEntry);
      // The most widely used come first, and so have the shortest numbers.
      const uses = {};
      for (const { importedBindings } of Object.values(chunks))
        for (const name of importedBindings[entry.fileName] ?? []) uses[name] = (uses[name] ?? 0) + 1;
      const names = entry.exports.toSorted((a, b) => (uses[b] ?? 0) - (uses[a] ?? 0));
      const byPosition = (text, holder) =>
        text.replace(
          RegExp(`(?<![\\w$]|[^.]\\.)${holder.replaceAll('$', '\\$')}\\.([\\w$]+)`, 'g'),
          (whole, name) => (names.includes(name) ? `${holder}[${names.indexOf(name)}]` : whole),
        );
      if (!chunk.isEntry) {
        const [, needs = '', parameters = ''] = /\[(.*)\], \(function \((.*)\)/.exec(code) ?? [];
        const at = needs.split(', ').findIndex((path) => path.endsWith(`/${entry.fileName.slice(0, -3)}'`));
        const holder = parameters.split(', ')[at];
        return holder ? { code: byPosition(code, holder), map: null } : null;
      }
      const [before, after] = pathOf('*').split('*');
      const values = [];
      const shortened = byPosition(code, 'exports')
        .replace(/^ {2}exports\[(\d+)\] = ([\w$]+);$/gm, (_, at, value) => ((values[at] = value), ''))
        .replace(/\}\)\);\s*$/, (end) => `Object.assign(exports, [${values}]);${end}`)
        .replace(
          /require\((\['.*'\])\)/g,
          (_, list) =>
            `requireChunks('${list
              .replaceAll(before, '')
              .replaceAll(after, '')
              .match(/[^[\]', ]+/g)}')`,
        )
        .replace(
          "'use strict';",
          (start) =>
            `${start} let requireChunks = (names) => require(names.split(',').map((name) => \`${pathOf('${name}')}\`));`,
        );
      return { code: shortened, map: null };
    },
  };
}

/**
 * A hash of all that the build is made from, for the end of every chunk's name. The first script lists some sixty
 * chunks, and gzip can do nothing with sixty different hashes.
 */
export function buildHash() {
  const hash = createHash('sha256');
  const files = ['src', 'scripts'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name)),
  );
  for (const file of [...files.sort(), 'package.json', 'rollup.config.js']) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 8);
}
