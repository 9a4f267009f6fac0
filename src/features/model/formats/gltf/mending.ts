// Exporters leave NaN or zeros in the normals, tangents and uvs of degenerate triangles. These are repaired, so that
// the model still loads. A separate chunk, loaded only for such files.

import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import type { Stream } from '../../../../gpu/vertex-stream.js';
import { getOrAdd } from '../../../../support/collections.js';
import { Data } from '../../../../values/data.js';
import { plainStream, readFloats, triangleCorners } from '../../../geometry/index.js';
import type { GltfFile } from './file.js';
import type { Vertices } from './vertices.js';

/** A stream's name, its accessor's data, and the diagnostic to report if the data is not finite. */
export type Flaw = [name: string, source: Stream, problem: Diagnostic];

/** The copy of one accessor, which all primitives that use it share. Each mends the vertices of its own triangles. */
interface Copy {
  data: Data;
  values: Float32Array;
  /** The vertices whose normal or tangent has no direction. */
  broken: Set<number>;
  /** For each broken vertex, the sum of its triangles' normals so far. */
  sums: Map<number, number[]>;
  positions?: Float32Array;
}

const copies = new WeakMap<Stream, Copy>();

/** For a vertex whose triangles give no direction either. */
const FALLBACKS: Partial<Record<string, number[]>> = { normal: [0, 0, 1], tangent: [1, 0, 0, 1] };

function copyOf(stream: Stream, problem: Diagnostic, file: GltfFile): Copy {
  const { size, count, name } = stream;
  file.reserve(4 * size * count);
  const values = readFloats(stream).slice();
  if (!values.every(isFinite)) file.reading.report(Object.assign(problem, { isWarning: true }));
  const broken = new Set<number>();
  const fallback = FALLBACKS[name];
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += size) {
    let isWhole = true;
    for (let i = at; i < at + size; i++) if (!isFinite(values[i])) [values[i], isWhole] = [0, false];
    if (!fallback || (isWhole && (values[at] || values[at + 1] || values[at + 2]))) continue;
    broken.add(vertex);
    values.set(fallback, at);
  }
  return { data: new Data(values), values, broken, sums: new Map() };
}

/** A broken normal becomes the mean of its triangles', and a broken tangent that of a neighbour. */
function mendFromTriangles(
  { mode, streams, indices, vertexCount }: Vertices,
  copy: Copy,
  name: string,
): void {
  const { values, broken, sums } = copy;
  const corners = triangleCorners(mode, indices, vertexCount);
  const pointAt = (vertex: number): Float32Array =>
    (copy.positions ??= readFloats(streams[0])).subarray(3 * vertex, 3 * vertex + 3);
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = corners[corner];
    if (!broken.has(vertex)) continue;
    const first = corner - (corner % 3);
    const others = [1, 2].map((step) => corners[first + ((corner + step) % 3)]);
    if (name === 'tangent') {
      const neighbor = others.find((other) => !broken.has(other));
      if (neighbor !== undefined) values.copyWithin(4 * vertex, 4 * neighbor, 4 * neighbor + 4);
      continue;
    }
    const [u, v] = others.map((other) => pointAt(other).map((at, axis) => at - pointAt(vertex)[axis]));
    const sum = getOrAdd(sums, vertex, () => [0, 0, 0]);
    // By hand, since `vec3.cross` would grow the glTF chunk's copy of gl-matrix, which every glTF model loads.
    for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = (z + 1) % 3) sum[x] += u[y] * v[z] - u[z] * v[y];
    const length = Math.hypot(...sum);
    if (length > 0 && length < Infinity)
      values.set(
        sum.map((part) => part / length),
        3 * vertex,
      );
  }
}

/** A primitive's streams, with one mended. Normals or tangents that are all broken are left out, as if not given. */
export function mend(vertices: Vertices, [name, source, problem]: Flaw, file: GltfFile): Stream[] {
  return vertices.streams.flatMap((stream) => {
    if (stream.name !== name) return stream;
    const copy = getOrAdd(copies, source, () => copyOf(stream, problem, file));
    if (copy.broken.size === stream.count) return [];
    if (copy.broken.size && vertices.mode.startsWith('triangle')) mendFromTriangles(vertices, copy, name);
    return plainStream(name, copy.data, stream.size);
  });
}
