import { mat4 } from 'gl-matrix';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { movedBy, type BoundingBox, type Triple } from '../geometry/index.js';
import {
  spaceOf,
  worldMatrix,
  writeMatrix,
  type MeshObject,
  type SpatialNode,
  type SpatialObject,
} from '../mesh/index.js';
import { pickedGeometry, spanAlong } from '../picking/index.js';
import { bringUpToDate } from './present.js';

const matrix = new Float64Array(16);
const rows = { floats: new Float64Array(16).fill(1, 15), edit: () => 0 };

function include(object: SpatialObject, min: Triple, max: Triple): void {
  const geometry = object.geometry?.shape !== 'screen' && pickedGeometry(object as MeshObject);
  if (geometry) {
    worldMatrix(matrix, object);
    for (let axis = 0; axis < 3; axis++) {
      const [low, high] = spanAlong(geometry, matrix[axis], matrix[4 + axis], matrix[8 + axis]);
      min[axis] = Math.min(min[axis], low + matrix[12 + axis]);
      max[axis] = Math.max(max[axis], high + matrix[12 + axis]);
    }
  }
  for (const child of object.children) include(child, min, max);
}

/** The corners of the tightest AABB around the vertices at and under an object, measured from the scene's anchor. */
export function boxAround(object: SpatialObject): [min: Triple, max: Triple] | undefined {
  const [low, high] = [Infinity, -Infinity].map((start): Triple => [start, start, start]);
  include(object, low, high);
  return low.every((value, axis) => value <= high[axis]) ? [low, high] : undefined;
}

/** The tightest AABB around the vertices at and under an element, as they are posed. */
export function getBounds(element: GlElement): BoundingBox | null {
  const { scene } = bringUpToDate(element) ?? {};
  const spaces = scene?.layers.map(spaceOf) ?? [];
  const [object] = spaces.flatMap((space) =>
    space.layer.node === element.node ? space.root : (space.objectOf(element.node) ?? []),
  );
  const box = object && boxAround(object);
  if (!box) return null;
  const [low, high] = box;
  const { anchor } = spaceOf(object.layer!).root;
  const [min, max] = [movedBy(anchor, low), movedBy(anchor, high)];
  const size = high.map((value, axis) => value - low[axis]) as Triple;
  return { min, max, center: min.map((value, axis) => value + size[axis] / 2) as Triple, size };
}

/** In doubles, from the nodes: so it is exact at any distance from the origin, and holds for a hidden element too. */
export function getWorldMatrix(element: GlElement): number[] {
  bringUpToDate(element);
  const world = mat4.identity([]);
  for (let node: SceneNode | undefined = element.node; node?.isSpatial; node = node.parent) {
    writeMatrix(rows, 0, node as SpatialNode);
    mat4.multiply(world, mat4.transpose(matrix, rows.floats), world);
  }
  return world as number[];
}
