// Turns the plain meshes of an add-on's format into a model. They are checked as a `<gl-mesh>`'s lists are.

import type { Data } from '../../../values/data.js';
import { colorList, numberList, type ListInput } from '../../../values/lists.js';
import { keyword } from '../../../values/parsers.js';
import { assemble, roleOf } from '../../geometry/index.js';
import { standIn } from '../custom/custom-mesh.js';
import type { Model, ModelPrimitive } from '../model.js';
import type { FormatMesh } from './format.js';
import { DEFAULT_MATERIAL, modelOf } from './plain/submeshes.js';

export function primitiveOf({
  vertices,
  indices,
  colors,
  normals,
  uvs,
  mode = 'triangles',
  custom,
}: FormatMesh): ModelPrimitive {
  const optional = (list: ListInput): Data | undefined => (list ? numberList(list) : undefined);
  const { streams, ...parts } = assemble({
    vertices: numberList(vertices),
    indices: optional(indices),
    colors: colors ? colorList(colors) : undefined,
    normals: optional(normals),
    uvs: optional(uvs),
    mode: keyword('triangles', 'lines', 'points')(mode),
    buffers: [],
  });
  return {
    ...parts,
    streams: streams.map((stream) => ({ ...stream, name: roleOf(stream.name)! })),
    material: { ...DEFAULT_MATERIAL, isUnlit: mode !== 'triangles', isColorless: !custom },
    custom: custom && standIn(custom),
  };
}

export const modelOfMeshes = (meshes: readonly FormatMesh[]): Model =>
  modelOf(
    meshes.map((mesh) => ({
      name: mesh.name ?? '',
      matrix: mesh.matrix,
      primitives: [primitiveOf(mesh)].filter(({ vertexCount }) => vertexCount),
    })),
  );
