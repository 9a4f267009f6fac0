import { INSTANCE_DATA } from '../../values/instance-layout.js';
import type { MeshObject } from '../../kernel/graph/render-object.js';
import type { InstanceTable } from '../../kernel/graph/instance-table.js';
import { MeshNode } from '../../kernel/graph/spatial-nodes.js';

/** A map is multiplied by the mesh's own value. Where that was not given, the map is to show as it is. */
function isLeftToMap({ node, material }: MeshObject, key: 'emissive' | 'metalness' | 'roughness'): boolean {
  const map = key === 'emissive' ? key : 'metalness-roughness';
  return (
    !!material?.textures.size && !!material.textures.get(map)?.image && node[key] === MeshNode.prototype[key]
  );
}

/** Writes the numbers that a mesh keeps beside its matrix. */
export function writePaint(table: InstanceTable, mesh: MeshObject): void {
  const { node } = mesh;
  const at = table.edit(mesh.slot);
  const { floats } = table;
  const glows = isLeftToMap(mesh, 'emissive');
  for (let i = 0; i < 4; i++) floats[at + INSTANCE_DATA.color + i] = node.color[i];
  for (let i = 0; i < 3; i++) floats[at + INSTANCE_DATA.emissive + i] = glows ? 1 : node.emissive[i];
  floats[at + INSTANCE_DATA.pointSize] = mesh.geometry?.thin
    ? (node.lineWidth ?? 1)
    : (node.file?.poseAt ?? node.pointSize);
  floats[at + INSTANCE_DATA.metalness] = isLeftToMap(mesh, 'metalness') ? 1 : node.metalness.value;
  floats[at + INSTANCE_DATA.roughness] = isLeftToMap(mesh, 'roughness') ? 1 : node.roughness.value;
  floats[at + INSTANCE_DATA.opacity] = node.opacity;
}
