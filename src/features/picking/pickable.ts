import { getOrAdd } from '../../support/collections.js';
import {
  measureBounds,
  readFloats,
  readPoints,
  segmentEnds,
  triangleCorners,
  type Geometry,
} from '../geometry/index.js';
import { drawnGeometry, type MeshObject } from '../mesh/index.js';
import { Primitives } from './primitives.js';

/** A geometry in the form that rays are cast at. */
export interface Pickable {
  primitives: Primitives;
  /** The instance offsets, as points. */
  copies: Primitives | undefined;
  /** The AABB of one instance, before its offset. */
  box: readonly number[] | undefined;
  /** The size of each point, if the geometry has a `point-size` field. */
  sizes: Float32Array | undefined;
  largestSize: number;
}

function prepare(geometry: Geometry): Pickable {
  const { mode, indices, vertexCount, isTriangles, roles } = geometry;
  const { position, offset } = roles;
  const offsets = offset && readPoints(offset);
  let points = readPoints(position!);
  if (offsets && !offset.perInstance) points = points.map((value, i) => value + offsets[i]);
  const sizes = mode === 'points' && roles['point-size'] ? readFloats(roles['point-size']) : undefined;
  const own = offset?.perInstance ? measureBounds(position!, undefined) : undefined;
  // A list of primitives names its corners already, and a strip, a fan or a loop does not.
  const corners = mode.includes('-')
    ? (isTriangles ? triangleCorners : segmentEnds)(mode, indices, vertexCount)
    : indices?.array;
  return {
    primitives: new Primitives(points, isTriangles ? 3 : mode === 'points' ? 1 : 2, corners),
    copies: own && new Primitives(offsets!, 1),
    box: own && (geometry.glyphs?.box(geometry) ?? [...own.min, ...own.max]),
    sizes,
    largestSize: sizes?.reduce((largest, size) => (size > largest ? size : largest), 0) ?? 0,
  };
}

const pickables = new WeakMap<Geometry, Pickable>();

/** The geometry must have positions. Changed vertices make a new geometry, so the cache never goes stale. */
export const pickableOf = (geometry: Geometry): Pickable =>
  getOrAdd(pickables, geometry, () => prepare(geometry));

/** The geometry to cast at: a model's in its current pose, and for wide lines the segments, not their triangles. */
export function pickedGeometry(mesh: MeshObject): Geometry | undefined {
  const drawn = drawnGeometry(mesh);
  if (drawn && mesh.node.file) return mesh.node.file.posedGeometry() ?? drawn;
  return drawn?.roles.position?.perInstance === false ? (drawn.thin ?? drawn) : undefined;
}
