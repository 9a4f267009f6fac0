import type { ShapeArrays } from '../../geometry/index.js';
import {
  after,
  boxOf,
  distance,
  lengthOf,
  SHARPEST_CURVE,
  type Box,
  type Point,
  type Region,
} from './contours.js';
import { inset, turnBetween, type Corner } from './inset.js';
import { triangulate } from './triangulate.js';

export interface Extrusion {
  /** The solid reaches half of this to each side of z = 0. With none, it is only its front face. */
  depth: number;
  /** The radius of the rounded edges, which are cut from the solid and so leave its outline as it is. */
  bevel?: number;
  /** How many strips a bevel has. */
  steps?: number;
  /** How far the contours stray from the curves that they stand for. It tells a shallow corner from a curve. */
  tolerance?: number;
  /** What a texture covers on the faces. */
  box?: Box;
}

/** Adds closed solids to `shape`: one for each region, in the regions' own x and y. */
export function extrude(
  regions: readonly Region[],
  { depth, bevel = 0, steps = 4, tolerance = Infinity, box = boxOf(regions.flat()) }: Extrusion,
  shape: ShapeArrays = { vertices: [], normals: [], uvs: [], indices: [], edges: [] },
): ShapeArrays {
  const { vertices, normals, uvs, indices, edges } = shape;
  const addVertex = ({ x, y }: Point, z: number, normal: number[], uv: number[]): number => {
    normals.push(normal[0], normal[1], normal[2]);
    uvs.push(uv[0], uv[1]);
    return vertices.push(x, y, z) / 3 - 1;
  };
  /** A texture reads the right way round from behind too, as on a box. */
  const faceUv = ({ x, y }: Point, facing: number): number[] => [
    (facing > 0 ? x - box.left : box.right - x) / (box.right - box.left),
    (y - box.low) / (box.high - box.low),
  ];
  const areApart = (a: number, b: number): boolean =>
    vertices[3 * a] !== vertices[3 * b] ||
    vertices[3 * a + 1] !== vertices[3 * b + 1] ||
    vertices[3 * a + 2] !== vertices[3 * b + 2];
  const addTriangle = (a: number, b: number, c: number): unknown =>
    areApart(a, b) && areApart(b, c) && areApart(c, a) && indices.push(a, b, c);

  /** How far each ring of a bevel has risen from the wall to the face. Backwards, it is how far out the ring is. */
  const rises = Array.from({ length: steps + 1 }, (_, step) => Math.sin(((step / steps) * Math.PI) / 2));

  /** Adds a corner's vertices from back to front: the back bevel's, the wall's and the front bevel's. */
  function addProfile(corner: Corner, inward: Point, along: number, bevelRises: number[]): number[][] {
    const { inner, width } = corner;
    const wall = [-1, 1].map((facing) => {
      const z = facing * (depth / 2 - width);
      return addVertex(corner, z, [-inward.x, -inward.y, 0], [along, 0.5 + z / depth]);
    });
    const [back, front] = [-1, 1].map((facing) =>
      bevelRises.map((rise, step) => {
        const out = rises[steps - step];
        const point = out
          ? { x: corner.x + (inner.x - corner.x) * (1 - out), y: corner.y + (inner.y - corner.y) * (1 - out) }
          : inner;
        const normal = [-inward.x * out, -inward.y * out, facing * rise];
        return addVertex(point, facing * (depth / 2 - width * (1 - rise)), normal, faceUv(point, facing));
      }),
    );
    return [back.reverse(), wall, front];
  }

  function addSides(ring: Corner[]): void {
    const bevelRises = steps && ring.some(({ width }) => width) ? rises : [];
    const length = lengthOf(ring);
    // The normal that the two edges at each corner share. A long straight edge keeps its own into a curve.
    const shared = ring.map((corner, i) => {
      const before = ring.at(i - 1)!;
      const turn = Math.abs(turnBetween(before, corner));
      if (turn > SHARPEST_CURVE || turn * Math.min(before.span, corner.span) > 16 * tolerance) return;
      const x = before.inward.x * before.span + corner.inward.x * corner.span;
      const y = before.inward.y * before.span + corner.inward.y * corner.span;
      return { x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) };
    });
    let along = 0;
    let end: number[][] | undefined;
    ring.forEach((corner, i) => {
      const next = after(ring, i);
      const start = (shared[i] && end) ?? addProfile(corner, shared[i] ?? corner.inward, along, bevelRises);
      along += distance(corner, next) / length;
      end = addProfile(next, after(shared, i) ?? corner.inward, along, bevelRises);
      start.forEach((a, part) => {
        const b = end![part];
        for (let j = 0; j < a.length; j++) {
          edges.push(a[j], b[j]);
          if (!j) continue;
          edges.push(a[j - 1], a[j]);
          addTriangle(a[j - 1], b[j - 1], b[j]);
          addTriangle(a[j - 1], b[j], a[j]);
        }
      });
    });
  }

  for (const region of regions) {
    const rings = inset(region, Math.min(bevel, depth / 2));
    const face = rings.map((ring) =>
      ring.map(({ inner }) => inner).filter((point, i, all) => distance(point, after(all, i))),
    );
    const triangles = triangulate(face);
    for (const facing of depth ? [1, -1] : [1]) {
      const first = vertices.length / 3;
      for (const ring of face) {
        ring.forEach((point, i) => {
          const vertex = addVertex(point, (facing * depth) / 2, [0, 0, facing], faceUv(point, facing));
          if (!depth) edges.push(vertex, vertex - i + ((i + 1) % ring.length));
        });
      }
      for (const corner of facing > 0 ? triangles : triangles.reverse()) indices.push(first + corner);
    }
    if (depth) rings.forEach(addSides);
  }
  return shape;
}
