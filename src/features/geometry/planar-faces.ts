import { vec3 } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import type { Vector3 } from '../../values/parsers.js';
import { boundPoints } from './bounds.js';
import { flatAxis } from './flat-axis.js';
import type { Bounds, Geometry } from './geometry.js';
import { readPoints, triangleCorners } from './triangles.js';

/** All the triangles of a geometry that lie in one plane, in the geometry's own space. */
export interface PlanarFace {
  normal: Readonly<vec3>;
  point: Readonly<vec3>;
  bounds: Bounds;
  /** Whether `normal` points to the front of the triangles, so that face culling can hide the face. */
  isOriented?: boolean;
}

export interface PlanarFaces {
  /** The faces that are large enough for something to lie on. */
  faces: readonly PlanarFace[];
  /** How many planes the triangles lie in: Infinity for a curved or very detailed surface. */
  planeCount: number;
}

/** Enough for a cylinder's default 48 sides and its two caps. */
const MOST_PLANES = 64;
const MOST_VERTICES = 4096;
const SMALLEST_SHARE_OF_AREA = 1 / 32;
/** The rounding error of float32 vertices, with room to spare, as a share of the geometry's size. */
const ROUNDING = 1e-5;

/** An arbitrary direction that no ordinary face has as its normal. */
export const OBLIQUE: Vector3 = [0.3137, 0.5741, 0.7563];

/** The planes of a geometry's triangles, or nothing if there are too many. */
function sortIntoPlanes(geometry: Geometry, bounds: Bounds): PlanarFaces | undefined {
  const points = readPoints(geometry.roles.position!);
  const corners = triangleCorners(geometry.mode, geometry.indices, geometry.vertexCount);
  const planes: { normal: vec3; point: vec3; area: number; points: number[] }[] = [];
  const edge = vec3.create();
  let totalArea = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((j) => points.subarray(3 * corners[i + j], 3 * corners[i + j] + 3));
    const normal = vec3.subtract([0, 0, 0], b, a);
    const area = vec3.length(vec3.cross(normal, normal, vec3.subtract(edge, c, a)));
    if (!area) continue;
    vec3.normalize(normal, normal);
    let plane = planes.find(
      (other) =>
        vec3.dot(normal, other.normal) > 1 - ROUNDING &&
        Math.abs(vec3.dot(normal, vec3.subtract(edge, a, other.point))) < ROUNDING * bounds.radius,
    );
    if (!plane && planes.push((plane = { normal, point: a, area: 0, points: [] })) > MOST_PLANES) return;
    plane.points.push(...a, ...b, ...c);
    plane.area += area;
    totalArea += area;
  }
  return {
    planeCount: planes.length,
    faces: planes
      .filter(({ area }) => area > SMALLEST_SHARE_OF_AREA * totalArea)
      .map((plane) => ({ ...plane, bounds: boundPoints(new Float32Array(plane.points))!, isOriented: true })),
  };
}

function findFaces(geometry: Geometry): PlanarFaces {
  const { bounds, isTriangles, vertexCount, roles } = geometry;
  if (!bounds) return { faces: [], planeCount: Infinity };
  const axis = flatAxis(geometry);
  if (axis >= 0) {
    const normal = vec3.create();
    normal[axis] = 1;
    return { faces: [{ normal, point: bounds.center, bounds }], planeCount: 1 };
  }
  const isSimple = isTriangles && vertexCount <= MOST_VERTICES && !roles.offset;
  // A curved surface can coincide only with a copy of itself. A made-up face beside it finds such a copy.
  const point = vec3.scaleAndAdd([0, 0, 0], bounds.center, OBLIQUE, bounds.radius);
  return (
    (isSimple && sortIntoPlanes(geometry, bounds)) || {
      faces: [{ normal: OBLIQUE, point, bounds }],
      planeCount: Infinity,
    }
  );
}

const found = new WeakMap<Geometry, PlanarFaces>();

export const planarFaces = (geometry: Geometry): PlanarFaces =>
  getOrAdd(found, geometry, () => findFaces(geometry));
