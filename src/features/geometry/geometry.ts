import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import type { Data } from '../../values/data.js';
import type { Vector3 } from '../../values/parsers.js';
import type { SuppliedAttribute } from '../../values/supplied-names.js';
import type { MaterialChunk, ProgramOptions } from '../material/index.js';

export const SHAPE_NAMES = [
  'box',
  'plane',
  'screen',
  'circle',
  'sphere',
  'cylinder',
  'cone',
  'torus',
] as const;

export type ShapeName = (typeof SHAPE_NAMES)[number];

export interface Bounds {
  min: Vector3;
  max: Vector3;
  center: Vector3;
  /** Of a sphere around `center` that holds every vertex. */
  radius: number;
}

/** The scale and the turn of each instance, about its offset. */
export interface Glyphs {
  /** Multiplies a 4×4 matrix by an instance's own. Returns whether the instance is mirrored. */
  transform(matrix: Float64Array, instance: number): boolean;
  movePoint(point: number[], instance: number): void;
  /** The AABB, as min and then max, that holds any instance before its offset. */
  box(geometry: Geometry): number[];
  /** The least and the greatest of `(x, y, z) · vertex`, over all instances. */
  span(geometry: Geometry, x: number, y: number, z: number): [number, number];
  bounds(geometry: Geometry): Bounds | undefined;
}

/** Checked vertex data, ready to draw. Meshes that describe the same geometry share one. */
export interface Geometry {
  readonly id: number;
  readonly mode: DrawMode;
  readonly shape: string | undefined;
  readonly streams: readonly Stream[];
  /** The streams with a recognised meaning, such as position or normal. */
  readonly roles: Readonly<Partial<Record<SuppliedAttribute | 'offset', Stream>>>;
  readonly indices: Data | undefined;
  readonly vertexCount: number;
  /** Set when the geometry has per-instance buffers. */
  readonly instanceCount: number | undefined;
  readonly glyphs?: Glyphs;
  /** Whether the geometry is a surface, and not points or lines. */
  readonly isTriangles: boolean;
  /** For thick lines, which are drawn as triangles: the original line geometry. */
  readonly thin: Geometry | undefined;
  /** For thick lines, the GLSL that gives them their width. */
  readonly widening?: (options: ProgramOptions) => MaterialChunk;
  /** Whether the surface is closed, so that its inside cannot be seen. */
  readonly isClosed: boolean;
  // The rest cost a pass over the vertices, and are worked out when first read.
  readonly bounds: Bounds | undefined;
  readonly hasVertexAlpha: boolean;
  /** The given normals, or smooth normals computed from the triangles. */
  readonly normals: Stream | undefined;
}
