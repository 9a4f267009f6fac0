import type { Vector3 } from '../../values/parsers.js';
import { addSurface, type Shape, type ShapeArrays } from '../geometry/index.js';
import { after, boxOf, distance, type Point } from './extrusion/contours.js';
import { triangulate } from './extrusion/triangulate.js';
import { checkVertices, emptyShape, roundOf, TURN, type ShapeInput } from './shape-input.js';

/** A point of a profile: x is its distance from the axis, and y its place along it. */
export interface ProfilePoint extends Point {
  normal: Point;
  /** Without it, the texture is laid flat across the axis. */
  v?: number;
}

/** Smooth runs that meet at sharp corners. The outside is on their right. */
export type Profile = ProfilePoint[][];

/** Where a point of a profile is at `u`, which is the texture's own. */
type Axis = (u: number, point: Point) => Vector3;

/** The seam is at the back, as on the shapes that have no parameters. */
const aboutY: Axis = (u, { x, y }) => [-Math.sin((u % 1) * TURN) * x, y, -Math.cos((u % 1) * TURN) * x];
const aboutZ: Axis = (u, { x, y }) => [Math.cos((u % 1) * TURN) * x, Math.sin((u % 1) * TURN) * x, y];

/** Closes one end of an arc. `facing` is 1 for the end at which `u` is greater, and -1 for the other. */
function addCut(shape: ShapeArrays, profile: Profile, axis: Axis, u: number, facing: number): void {
  const outline = profile.flat().filter((point, i, all) => distance(point, after(all, i)) > 1e-12);
  const { left, right, low, high } = boxOf([outline]);
  const first = shape.vertices.length / 3;
  outline.forEach((point, i) => {
    const across = (point.x - left) / (right - left);
    shape.vertices.push(...axis(u, point));
    shape.normals.push(...axis(u + 0.25, { x: facing, y: 0 }));
    shape.uvs.push(facing > 0 ? 1 - across : across, (point.y - low) / (high - low));
    shape.edges.push(first + i, first + ((i + 1) % outline.length));
  });
  const triangles = triangulate([outline]);
  for (const corner of facing > 0 ? triangles.reverse() : triangles) shape.indices.push(first + corner);
}

/** Turns a profile about an axis, through `arc` degrees from +x. */
export function revolve(profile: Profile, input: ShapeInput, about: 'y' | 'z', isClosed: boolean): Shape {
  const shape = emptyShape();
  const round = roundOf(input);
  const share = (input.arc ?? 360) / 360;
  checkVertices((round + 3) * profile.flat().length);
  const axis = about === 'y' ? aboutY : aboutZ;
  const start = about === 'y' && share < 1 ? 0.75 : 0;
  const end = start + share;
  // An arc that passes the texture's seam is made in two parts.
  for (const [from, to] of [
    [start, Math.min(end, 1)],
    [0, end - 1],
  ]) {
    if (to <= from) continue;
    for (const run of profile) {
      const rows = run.length - 1;
      addSurface(shape, Math.ceil(round * (to - from)), rows, (along, up) => {
        const u = from + (to - from) * along;
        const point = run[Math.round(up * rows)];
        const [x, y, z] = axis(u, point);
        const flatV = 0.5 + (about === 'z' ? y : -z * point.normal.y);
        return [[x, y, z], axis(u, point.normal), point.v === undefined ? [x + 0.5, flatV] : [u, point.v]];
      });
    }
  }
  if (isClosed && share && share < 1) {
    addCut(shape, profile, axis, start, -1);
    addCut(shape, profile, axis, end, 1);
  }
  return { ...shape, isClosed };
}
