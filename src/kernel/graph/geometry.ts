import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import type { Vector3 } from '../../values/parsers.js';
import type { SuppliedAttribute } from '../../values/supplied-names.js';

export type ShapeName = 'box' | 'sphere' | 'plane' | 'circle' | 'cylinder' | 'cone' | 'torus' | 'screen';

export interface Bounds {
  min: Vector3;
  max: Vector3;
  center: Vector3;
  /** Of a sphere around `center` that holds every vertex. */
  radius: number;
}

/** Checked vertex data, ready to draw. Meshes that describe the same geometry share one. */
export interface Geometry {
  readonly id: number;
  readonly mode: DrawMode;
  readonly shape: ShapeName | undefined;
  readonly streams: readonly Stream[];
  /** The streams whose names say what they are. */
  readonly roles: Readonly<Partial<Record<SuppliedAttribute | 'offset', Stream>>>;
  readonly indices: Data | undefined;
  readonly vertexCount: number;
  /** Set when it has per-instance buffers. */
  readonly instanceCount: number | undefined;
  /** It is a surface, and not points or lines. */
  readonly isTriangles: boolean;
  /** For lines with a width, which are drawn as triangles, the lines themselves. */
  readonly thin: Geometry | undefined;
  /** Its inside cannot be seen. */
  readonly isClosed: boolean;
  // The rest cost a pass over the vertices, and are worked out when first read.
  readonly bounds: Bounds | undefined;
  readonly hasVertexAlpha: boolean;
  /** Its own normals, or smooth ones made from its triangles. */
  readonly normals: Stream | undefined;
}
