// Rollup plugins that decide what the classic script's chunks hold, and when they are fetched.

/** Source that the first script never holds, and that calls much of gl-matrix. */
const PARTS_WITH_MATRICES =
  /src\/features\/(model\/formats\/gltf\/far-nodes|model\/formats|model|geometry\/anchors|animation|light|camera\/controls\/(orbit|zoom-limit))/;

/**
 * Gives those parts their own copies of gl-matrix, cut down to what they call. Rollup keeps a module in one piece,
 * so a shared copy would put every function that any part uses in the first script.
 */
export function matrixCopies() {
  const mark = '?for=';
  return {
    name: 'matrix-copies',
    async resolveId(source, importer = '') {
      const [file, inherited] = importer.split(mark);
      const part =
        source === 'gl-matrix' ? PARTS_WITH_MATRICES.exec(file.replaceAll('\\', '/'))?.[1] : inherited;
      if (!part) return null;
      const resolved = await this.resolve(source, file);
      return { ...resolved, id: resolved.id + mark + encodeURIComponent(part) };
    },
    load(id) {
      return id.includes(mark) ? this.fs.readFile(id.split(mark)[0], { encoding: 'utf8' }) : null;
    },
  };
}

/** Has a chunk fetched together with those that it imports, where each would otherwise wait for the one before. */
export function parallelChunks() {
  return {
    name: 'parallel-chunks',
    renderDynamicImport({ getTargetChunkImports }) {
      const needs = (getTargetChunkImports() ?? []).filter(({ chunk }) => chunk && !chunk.isEntry);
      const paths = needs.map(({ resolvedImportPath }) => `, ${resolvedImportPath.replace(/\.js'$/, "'")}`);
      return { left: 'require([', right: `${paths.join('')}])` };
    },
  };
}
