// A mesh that moves within its model takes a decal where the mesh rests, so that the print moves with it.

import { mat4, vec3 } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import type { Material } from '../material/index.js';
import type { FileMesh } from '../model/index.js';

/** From the mesh's unposed vertices to its model's space. At rest all the joints of a skin agree on that. */
function restMatrix({ piece, asset: { model, rest } }: FileMesh): mat4 {
  const { skin } = model.nodes[piece.node];
  if (!piece.isSkinned) return rest.matrices[piece.node];
  return mat4.multiply([], rest.matrices[skin!.joints[0]], skin!.inverseBindMatrices);
}

const ids = new WeakMap<object, number>();

/** The mesh then has a draw call of its own. GPU instances are too many for that, and a far model's vertices are stored anew. */
export function sticking(material: Material, mesh: FileMesh): Material | undefined {
  const { piece, asset, root, holder } = mesh;
  const mayMove = asset.poses ?? holder !== root;
  if (
    !mayMove ||
    piece.instance ||
    asset.model.origin ||
    ![...material.textures.values()].some(({ projector }) => projector)
  )
    return undefined;
  const matrix = restMatrix(mesh);
  const inPart = mat4.fromTranslation([], vec3.negate([], holder.restOrigin ?? [0, 0, 0]));
  mat4.multiply(inPart, inPart, matrix);
  return {
    ...material,
    key: `${material.key} ${getOrAdd(ids, mesh, nextId)} ${String(holder.restOrigin)} ${getOrAdd(ids, holder, nextId)}`,
    restPlace: (space) => (space === holder ? { space, matrix: inPart } : { space: root, matrix }),
  };
}
