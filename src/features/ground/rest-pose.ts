// Where the meshes would be without their animations. The floor goes by that, so that things can leave it.
// Matrices here are four rows of four, in doubles.

import { mat4, vec3 } from 'gl-matrix';
import { ownerOf } from '../../kernel/element/contents.js';
import { NONE } from '../../support/collections.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Geometry } from '../geometry/index.js';
import {
  drawnGeometry,
  writeMatrix,
  type MeshObject,
  type SpatialNode,
  type SpatialObject,
} from '../mesh/index.js';
import { pickedGeometry } from '../picking/index.js';

/** What `<gl-animate>` and `transition` note on a node that they move. */
interface Moved {
  /** The positions that its animations end at or keep coming back to. */
  stops?(): Vector3[];
  /** The position that a transition has taken it from. */
  home?: Vector3;
}

/** `rows` is valid until the next call. */
type Visitor = (mesh: MeshObject, geometry: Geometry, rows: Float64Array) => void;

const local = { floats: new Float64Array(16).fill(1, 15), edit: () => 0 };
const anchored = new Float64Array(16);
/** By depth in the tree. */
const matrices: Float64Array[] = [];

/** A node with its element's own transform, at the lowest of its positions. `rise` is upwards, in its parent's space. */
function atRest(node: SpatialNode & Moved, rise: vec3): SpatialNode {
  const element = ownerOf(node);
  const covered = element.node === node ? element.covered : undefined;
  if (!covered && !node.home) return node;
  const own = Object.assign(Object.create(node) as SpatialNode, covered);
  for (const position of [node.home ?? own.position, ...(node.stops?.() ?? NONE)])
    if (vec3.dot(position, rise) < vec3.dot(own.position, rise)) own.position = position;
  return own;
}

/** Calls `visit` for each mesh that is drawn, with the matrix from its vertices to the layer's anchor. */
export function eachMeshAtRest(root: SpatialObject, up: vec3, visit: Visitor): void {
  const enter = ({ children }: SpatialObject, depth: number): void => {
    const parent = matrices[depth];
    const rows = (matrices[depth + 1] ??= new Float64Array(16));
    const rise = [0, 1, 2].map((at) => up[0] * parent[at] + up[1] * parent[4 + at] + up[2] * parent[8 + at]);
    for (const child of children) {
      const mesh = child as MeshObject;
      const piece = mesh.node.file?.atRest;
      const drawn = child.geometry?.shape !== 'screen' && drawnGeometry(mesh);
      const geometry = drawn && (piece ? (piece.posedGeometry() ?? drawn) : pickedGeometry(mesh));
      writeMatrix(local, 0, piece?.node ?? atRest(child.node, rise));
      mat4.multiply(rows, local.floats, parent);
      if (geometry) visit(mesh, geometry, child.anchor ? shifted(anchored, rows, child.anchor, 1) : rows);
      if (child.children.length) enter(child, depth + 1);
    }
  };
  const top = (matrices[0] ??= new Float64Array(16));
  mat4.identity(top);
  if (root.anchor) shifted(top, top, root.anchor, -1);
  enter(root, 0);
}

function shifted(out: Float64Array, rows: Float64Array, [x, y, z]: Vector3, sign: number): Float64Array {
  out.set(rows);
  for (let at = 0; at < 12; at += 4)
    out[at + 3] += sign * (rows[at] * x + rows[at + 1] * y + rows[at + 2] * z);
  return out;
}
