import type { Attributes } from '../../kernel/graph/attribute.js';
import { INSTANCE_DATA } from '../../values/instance-layout.js';
import type { MeshObject } from './mesh-node.js';

/**
 * A map is multiplied by the mesh's own factor. If the page gave no factor, the node still holds the very object in
 * `defaults`, and the map must show unscaled.
 */
function isLeftToMap(
  { node, material }: MeshObject,
  defaults: Attributes,
  key: 'emissive' | 'metalness' | 'roughness',
): boolean {
  const map = key === 'emissive' ? key : 'metalness-roughness';
  return (
    !!material?.textures.size &&
    !!material.textures.get(map)?.image &&
    node[key] === defaults[key].defaultValue
  );
}

/** Writes the material factors in a mesh's instance data. */
export function writePaint(mesh: MeshObject, defaults: Attributes): void {
  const { node } = mesh;
  const { table } = mesh;
  const at = table.edit(mesh.slot);
  const { floats } = table;
  const glows = isLeftToMap(mesh, defaults, 'emissive');
  for (let i = 0; i < 4; i++) floats[at + INSTANCE_DATA.color + i] = node.color[i];
  for (let i = 0; i < 3; i++) floats[at + INSTANCE_DATA.emissive + i] = glows ? 1 : node.emissive[i];
  floats[at + INSTANCE_DATA.pointSize] = mesh.geometry?.thin
    ? (node.lineWidth ?? 1)
    : (node.file?.poseAt ?? node.pointSize);
  floats[at + INSTANCE_DATA.metalness] = isLeftToMap(mesh, defaults, 'metalness') ? 1 : node.metalness.value;
  floats[at + INSTANCE_DATA.roughness] = isLeftToMap(mesh, defaults, 'roughness') ? 1 : node.roughness.value;
  floats[at + INSTANCE_DATA.opacity] = node.opacity;
}
