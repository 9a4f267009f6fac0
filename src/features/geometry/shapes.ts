import type { Vector3 } from '../../values/parsers.js';
import { SHAPE_NAMES, type ShapeName } from './geometry.js';
import type { ShapeBuilder } from './shape-builder.js';

export interface ShapeArrays {
  vertices: number[];
  normals: number[];
  uvs: number[];
  indices: number[];
  /** Pairs of indices: the outlines of its quads, for drawing it as lines. */
  edges: number[];
}

type GridVertex = [position: Vector3, normal: Vector3, uv?: readonly [number, number]];

const TURN = 2 * Math.PI;
const TORUS_TUBE_RADIUS = 0.15;

/** Adds a grid over u and v from 0 to 1. Seen from its front, u runs right and v runs up. */
export function addSurface(
  shape: ShapeArrays,
  columns: number,
  rows: number,
  pointAt: (u: number, v: number) => GridVertex,
): void {
  const { vertices: positions, normals, uvs, indices: triangles, edges } = shape;
  const first = positions.length / 3;
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [position, normal, uv = [column / columns, row / rows]] = pointAt(column / columns, row / rows);
      positions.push(position[0], position[1], position[2]);
      normals.push(normal[0], normal[1], normal[2]);
      uvs.push(uv[0], uv[1]);
    }
  }
  // Rows shrink to a point at a pole or a cone's tip, which leaves one triangle of each quad without area.
  const areApart = (a: number, b: number): boolean =>
    Math.abs(positions[3 * a] - positions[3 * b]) +
      Math.abs(positions[3 * a + 1] - positions[3 * b + 1]) +
      Math.abs(positions[3 * a + 2] - positions[3 * b + 2]) >
    1e-12;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const lowLeft = first + row * (columns + 1) + column;
      const highLeft = lowLeft + columns + 1;
      if (areApart(lowLeft, lowLeft + 1)) triangles.push(lowLeft, lowLeft + 1, highLeft + 1);
      if (areApart(highLeft, highLeft + 1)) triangles.push(lowLeft, highLeft + 1, highLeft);
      edges.push(lowLeft, lowLeft + 1, lowLeft, highLeft);
      if (row === rows - 1) edges.push(highLeft, highLeft + 1);
      if (column === columns - 1) edges.push(lowLeft + 1, highLeft + 1);
    }
  }
}

/** A flat face's normal, and the directions of right and up on it. */
type Facing = readonly [normal: Vector3, right: Vector3, up: Vector3];

/** A box's faces: front, right, top, left, bottom and back. */
// prettier-ignore
export const FACINGS: Facing[] = [
  [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
  [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
  [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, 0, 1], [0, 1, 0]],
  [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
  [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
];
const [FRONT, , TOP, , BOTTOM] = FACINGS;

export function onFace([normal, right, up]: Facing, distance: number, x: number, y: number): Vector3 {
  const along = (axis: number): number => normal[axis] * distance + right[axis] * x + up[axis] * y;
  return [along(0), along(1), along(2)];
}

function addSquare(shape: ShapeArrays, segments: number, facing: Facing, distance: number, size = 1): void {
  addSurface(shape, segments, segments, (u, v) => [
    onFace(facing, distance, (u - 0.5) * size, (v - 0.5) * size),
    facing[0],
  ]);
}

function addDisc(shape: ShapeArrays, segments: number, facing: Facing, distance: number): void {
  addSurface(shape, segments, 1, (u, v) => {
    const x = (Math.sin(u * TURN) * (1 - v)) / -2;
    const y = (Math.cos(u * TURN) * (1 - v) * (facing === BOTTOM ? -1 : 1)) / 2;
    const across = facing === BOTTOM ? -x : x;
    return [onFace(facing, distance, across, y), facing[0], [across + 0.5, y + 0.5]];
  });
}

/** A point around the y axis, with the seam at the back so that the middle of a texture faces +z. */
function around(u: number, radius: number, y: number): Vector3 {
  return [-Math.sin(u * TURN) * radius, y, -Math.cos(u * TURN) * radius];
}

const BUILDERS: Record<ShapeName, (shape: ShapeArrays, flat: number, round: number) => void> = {
  box(shape, flat) {
    for (const facing of FACINGS) addSquare(shape, flat, facing, 0.5);
  },
  plane: (shape, flat) => addSquare(shape, flat, FRONT, 0),
  screen: (shape, flat) => addSquare(shape, flat, FRONT, 0, 2),
  circle: (shape, _, round) => addDisc(shape, round, FRONT, 0),
  sphere(shape, _, round) {
    addSurface(shape, round, Math.ceil(round / 2), (u, v) => {
      const ring = Math.sin(v * Math.PI);
      const y = -Math.cos(v * Math.PI);
      return [around(u, ring / 2, y / 2), around(u, ring, y)];
    });
  },
  cylinder(shape, _, round) {
    addSurface(shape, round, 1, (u, v) => [around(u, 0.5, v - 0.5), around(u, 1, 0)]);
    addDisc(shape, round, TOP, 0.5);
    addDisc(shape, round, BOTTOM, 0.5);
  },
  cone(shape, _, round) {
    // Several rows, since normals shade in streaks across one long thin triangle.
    addSurface(shape, round, Math.ceil(round / 8), (u, v) => [
      around(u, (1 - v) / 2, v - 0.5),
      around(u, 2 / Math.sqrt(5), 1 / Math.sqrt(5)),
    ]);
    addDisc(shape, round, BOTTOM, 0.5);
  },
  torus(shape, _, round) {
    addSurface(shape, round, Math.max(3, Math.ceil(round / 2)), (u, v) => {
      const [x, y] = [Math.cos(u * TURN), Math.sin(u * TURN)];
      const [outward, z] = [Math.cos(v * TURN), Math.sin(v * TURN)];
      const radius = 0.5 + TORUS_TUBE_RADIUS * (outward - 1);
      return [
        [x * radius, y * radius, z * TORUS_TUBE_RADIUS],
        [x * outward, y * outward, z],
      ];
    });
  },
};

/** `segments` divides each side of a flat face, or the way around a round shape. */
const builderOf =
  (name: ShapeName): ShapeBuilder =>
  ({ segments }) => {
    const shape: ShapeArrays = { vertices: [], normals: [], uvs: [], indices: [], edges: [] };
    BUILDERS[name](shape, segments ?? 1, Math.max(3, segments ?? 48));
    return { ...shape, isClosed: !['plane', 'circle', 'screen'].includes(name) };
  };

export const BUILT_IN_SHAPES = Object.fromEntries(SHAPE_NAMES.map((name) => [name, builderOf(name)]));
