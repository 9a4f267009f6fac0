import { getOrAdd } from '../../support/collections.js';
import {
  measureBounds,
  readFloats,
  readPoints,
  segmentEnds,
  triangleCorners,
  vertexOrder,
  type Geometry,
} from '../geometry/index.js';
import { Bvh } from './bvh.js';

/** A geometry in the form that rays are cast at. */
export interface Pickable {
  primitives: Bvh;
  /** A BVH of the instance offsets, as points. */
  copies: Bvh | undefined;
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
  return {
    primitives: isTriangles
      ? new Bvh(points, triangleCorners(mode, indices, vertexCount), 3)
      : mode === 'points'
        ? new Bvh(points, vertexOrder(indices, vertexCount), 1)
        : new Bvh(points, segmentEnds(mode, indices, vertexCount), 2),
    copies: own && new Bvh(offsets!, vertexOrder(undefined, offset!.count), 1),
    box: own && (geometry.glyphs?.box(geometry) ?? [...own.min, ...own.max]),
    sizes,
    largestSize: sizes?.reduce((largest, size) => (size > largest ? size : largest), 0) ?? 0,
  };
}

const pickables = new WeakMap<Geometry, Pickable>();

/** The geometry must have positions. Changed vertices make a new geometry, so the cache never goes stale. */
export const pickableOf = (geometry: Geometry): Pickable =>
  getOrAdd(pickables, geometry, () => prepare(geometry));
