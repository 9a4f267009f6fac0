// Finds the face where a plane cuts a triangle mesh.

import earcut from 'earcut';
import type { mat4 } from 'gl-matrix';
import { getOrAdd, NONE } from '../../support/collections.js';
import type { Primitives } from '../picking/index.js';
import { areaOf, contains, distance, type Contour, type Point } from '../shapes/index.js';

/** Ends that are closer than this share of the cut's size are joined: a mesh's seams seldom meet exactly. */
const WELD = 1e-4;

interface Chain {
  points: Point[];
  isUsed?: boolean;
}

/** The segments where triangles cross z = 0 after `matrix`. All have the solid on the same side. */
function crossings(mesh: Primitives, matrix: mat4): Chain[] {
  const { points, count } = mesh;
  const heights = new Float64Array(points.length / 3);
  for (let i = 0; i < heights.length; i++)
    heights[i] =
      matrix[2] * points[3 * i] + matrix[6] * points[3 * i + 1] + matrix[10] * points[3 * i + 2] + matrix[14];
  // Both triangles of an edge go from below to above, and so get the very same point.
  const crossing = (below: number, above: number): Point => {
    const share = heights[below] / (heights[below] - heights[above]);
    const point = { x: matrix[12], y: matrix[13] };
    for (let axis = 0; axis < 3; axis++) {
      const from = points[3 * below + axis];
      const along = from + share * (points[3 * above + axis] - from);
      point.x += matrix[4 * axis] * along;
      point.y += matrix[4 * axis + 1] * along;
    }
    return point;
  };
  const segments: Chain[] = [];
  for (let i = 0; i < 3 * count; i += 3) {
    const isBelow = heights[mesh.vertexAt(i)] < 0;
    if (isBelow === heights[mesh.vertexAt(i + 1)] < 0 && isBelow === heights[mesh.vertexAt(i + 2)] < 0)
      continue;
    const ends: Point[] = [];
    for (let side = 0; side < 3; side++) {
      const from = mesh.vertexAt(i + side);
      const to = mesh.vertexAt(i + ((side + 1) % 3));
      if (heights[from] < 0 && heights[to] >= 0) ends[1] = crossing(from, to);
      if (heights[from] >= 0 && heights[to] < 0) ends[0] = crossing(to, from);
    }
    if (ends[0] && ends[1] && (ends[0].x !== ends[1].x || ends[0].y !== ends[1].y))
      segments.push({ points: ends });
  }
  return segments;
}

/** Joins each chain's end to the nearest start within `cell`, or to an equal one if that is 0. */
function joined(chains: Chain[], cell: number): Chain[] {
  // Points that are far apart may share a key, and are told apart by their distance.
  const keyOf = ({ x, y }: Point, right = 0, up = 0): number =>
    cell ? Math.round(x / cell) + right + Math.PI * (Math.round(y / cell) + up) : x + Math.PI * y;
  const around = cell ? [0, -1, 1] : [0];
  const starts = new Map<number, Chain[]>();
  for (const chain of chains) getOrAdd(starts, keyOf(chain.points[0]), () => []).push(chain);
  const nextAt = (end: Point, first: Chain): Chain | undefined => {
    let nearest: Chain | undefined;
    let least = Infinity;
    for (const right of around) {
      for (const up of around) {
        for (const chain of starts.get(keyOf(end, right, up)) ?? NONE) {
          const gap = distance(chain.points[0], end);
          if ((chain.isUsed && chain !== first) || gap > 3 * cell || gap >= least) continue;
          nearest = chain;
          least = gap;
        }
      }
    }
    return nearest;
  };
  return chains.flatMap((first) => {
    if (first.isUsed) return [];
    first.isUsed = true;
    const points = [...first.points];
    for (
      let next = nextAt(points.at(-1)!, first);
      next && next !== first;
      next = nextAt(points.at(-1)!, first)
    ) {
      next.isUsed = true;
      for (let i = 1; i < next.points.length; i++) points.push(next.points[i]);
    }
    return { points };
  });
}

/**
 * The triangles that fill the closed loops in which z = 0 cuts a mesh after `matrix`, as x y for each corner. Solids that
 * overlap are each filled, and a cut that does not close, as of a sheet, gives nothing.
 */
export function crossSection(mesh: Primitives, matrix: mat4): number[] {
  const segments = crossings(mesh, matrix);
  const [start] = segments[0]?.points ?? [];
  const cell = WELD * segments.reduce((size, { points }) => Math.max(size, distance(start, points[1])), 0);
  const loops = joined(joined(segments, 0), cell)
    .filter(({ points }) => points.length > 3 && distance(points[0], points.at(-1)!) <= 3 * cell)
    .map(({ points }) => ({ contour: points.slice(1), area: areaOf(points), holes: [] as Contour[] }))
    .sort((a, b) => Math.abs(a.area) - Math.abs(b.area));
  // The largest loop is an outline, whichever way the mesh is wound. Those that turn the other way are holes.
  const isOutline = ({ area }: { area: number }): boolean => area * loops.at(-1)!.area > 0;
  const outlines = loops.filter(isOutline);
  for (const loop of loops.filter((other) => !isOutline(other))) {
    const outer = outlines.find(
      ({ contour, area }) => Math.abs(area) > Math.abs(loop.area) && contains(contour, loop.contour[0]),
    );
    if (outer) outer.holes.push(loop.contour);
    else outlines.push(loop);
  }
  const corners: number[] = [];
  for (const { contour, holes } of outlines) {
    const flat: number[] = [];
    const ends = [contour, ...holes].map((ring) => {
      for (const { x, y } of ring) flat.push(x, y);
      return flat.length / 2;
    });
    for (const corner of earcut(flat, ends.slice(0, -1)))
      corners.push(flat[2 * corner], flat[2 * corner + 1]);
  }
  return corners;
}
