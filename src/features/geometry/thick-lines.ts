import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import type { Geometry } from './geometry.js';
import { widening } from './glsl/widening.js';
import { MeshGeometry } from './mesh-geometry.js';
import { pickVertices } from './pick-vertices.js';
import { plainStream } from './streams.js';
import { segmentEnds } from './triangles.js';

/** Each end of a segment is a half circle of this many corners, which also closes the joints. */
const CAP_CORNERS = 5;
const CORNERS = 2 * CAP_CORNERS;
/** A cap, the body, and the other cap. One fan over all three would skew depth and colour across the line. */
const TRIANGLES = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 9, 5, 6, 7, 5, 7, 8, 5, 8, 9];

function thicken(lines: Geometry, position: Stream): Geometry {
  const ends = segmentEnds(lines.mode, lines.indices, lines.vertexCount);
  const vertexCount = ends.length * CAP_CORNERS;
  const endOf = (flip: number): Uint32Array =>
    new Uint32Array(vertexCount).map((_, i) => ends[Math.floor(i / CAP_CORNERS) ^ flip]);
  const own = endOf(0);
  // Each corner's offset towards the segment's other end, and to its left, in half widths.
  const corners = new Float32Array(2 * vertexCount).map((_, i) => {
    const angle = (((i >> 1) % CAP_CORNERS) * Math.PI) / (CAP_CORNERS - 1);
    return i % 2 ? Math.cos(angle) : -Math.sin(angle);
  });
  const fans = new Uint32Array((ends.length / 2) * TRIANGLES.length).map(
    (_, i) => Math.floor(i / TRIANGLES.length) * CORNERS + TRIANGLES[i % TRIANGLES.length],
  );
  return new MeshGeometry({
    mode: 'triangles',
    shape: lines.shape,
    thin: lines,
    widening,
    streams: [
      ...lines.streams.map((stream) => (stream.perInstance ? stream : pickVertices(stream, own))),
      { ...pickVertices(position, endOf(1)), name: 'gle_aOtherEnd' },
      plainStream('gle_aCorner', new Data(corners), 2),
    ],
    indices: new Data(fans),
    vertexCount,
    instanceCount: lines.instanceCount,
  });
}

const thickened = new WeakMap<Geometry, Geometry>();

/** Wide lines as triangles that the vertex shader expands in screen space, since WebGL's lines are one pixel wide. */
export function thickLines(geometry: Geometry): Geometry {
  const { position } = geometry.roles;
  return position && geometry.mode.startsWith('line')
    ? getOrAdd(thickened, geometry, () => thicken(geometry, position))
    : geometry;
}
