// A mesh that moves within its model takes a decal where the mesh rests, so that the print moves with it.

import { mat4 } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import { measuredFrom } from '../geometry/index.js';
import type { Material } from '../material/index.js';
import type { FileMesh } from '../model/index.js';

/** From the mesh's unposed vertices to its model's space. At rest all the joints of a skin agree on that. */
function restMatrix({ piece, asset: { model, rest } }: FileMesh): mat4 {
  const { skin } = model.nodes[piece.node];
  if (piece.isSkinned) return mat4.multiply([], rest.matrices[skin!.joints[0]], skin!.inverseBindMatrices);
  return piece.instance
    ? mat4.multiply([], rest.matrices[piece.node], piece.instance)
    : rest.matrices[piece.node];
}

const ids = new WeakMap<object, number>();

/** Gives a mesh that has a decal and may move its `restPlace`. The mesh then has a draw call of its own. */
export function sticking(material: Material, mesh: FileMesh): Material | undefined {
  const { asset, root, holder, node } = mesh;
  const mayMove = asset.poses ?? holder !== root;
  if (!mayMove || ![...material.textures.values()].some(({ projector }) => projector)) return undefined;
  const matrix = restMatrix(mesh);
  const [inPart, inModel] = [holder, root].map((space) => {
    const shift = mat4.fromTranslation([], measuredFrom(space.restOrigin, asset.model.origin ?? [0, 0, 0]));
    return { mesh: node, space, matrix: mat4.multiply(shift, shift, matrix) };
  });
  return {
    ...material,
    key: `${material.key} ${getOrAdd(ids, mesh, nextId)} ${String(holder.restOrigin)} ${getOrAdd(ids, holder, nextId)}`,
    restPlace: (space) => (space === holder ? inPart : inModel),
  };
}
