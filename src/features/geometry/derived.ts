// The entry point of the `DERIVED_GEOMETRY` chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import { colorsThatFit } from './assemble.js';
import { MeshGeometry, type GeometryParts } from './mesh-geometry.js';
import { pickVertices } from './pick-vertices.js';
import { SMOOTH_NORMALS } from './smooth-normals.js';
import { thickLines } from './thick-lines.js';
import { triangleCorners } from './triangles.js';

/** Gives every triangle its own three vertices, so that it can have its own colour. */
function paintFaces(parts: GeometryParts, faceColors: Data): GeometryParts {
  if (!parts.mode.startsWith('triangle')) {
    throw new Diagnostic(
      'invalid-value',
      `face-colors needs triangles, but the mode is "${parts.mode}". Use colors.`,
    );
  }
  const corners = triangleCorners(parts.mode, parts.indices, parts.vertexCount);
  const triangleCount = corners.length / 3;
  const colors = colorsThatFit('color', faceColors, (count) => triangleCount % count === 0);
  if (triangleCount % colors.count !== 0) {
    throw new Diagnostic(
      'buffer-length',
      `face-colors has ${colors.count} colours, which do not divide ${triangleCount} triangles evenly.`,
    );
  }
  const faceOfCorner = new Uint32Array(corners.length).map((_, i) =>
    Math.floor((i * colors.count) / corners.length),
  );
  const split = (stream: Stream): Stream => (stream.perInstance ? stream : pickVertices(stream, corners));
  return {
    ...parts,
    mode: 'triangles',
    indices: undefined,
    vertexCount: corners.length,
    streams: [pickVertices(colors, faceOfCorner), ...parts.streams.map(split)],
    makeNormals: () => split(new MeshGeometry(parts).normals!),
  };
}

export default { ...SMOOTH_NORMALS, derivedGeometry: { meshes: { paintFaces, thickLines } } };
