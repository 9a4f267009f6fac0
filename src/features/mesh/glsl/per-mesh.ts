import {
  INSTANCE_SAMPLER,
  type Deformation,
  type Pool,
  type VertexFeed,
} from '../../../glsl/program-types.js';
import { transformed } from '../../../glsl/transformed.js';
import { INSTANCE_DATA, INSTANCE_FLOATS, INSTANCES_PER_ROW } from '../../../values/instance-layout.js';

// Values that differ from mesh to mesh are not uniforms, whatever the shader calls them: the vertex stage reads them
// from the mesh's instance data. One draw call can therefore draw many meshes, with the author's shader or ours.

export const SLOT_ATTRIBUTE = 'gle_slot';

/** The uniform for a mesh that is drawn alone: its world matrix, its MVP matrix, and the rest of its instance data. */
export const OWN_INSTANCE = 'gle_ownInstance';
/** A macro for the mesh's point size. A skinned or morphed mesh redefines it to read the pose table. */
export const POINT_SIZE = 'gle_meshPointSize';

const texel = (offset: number): string => `gle_texel(${SLOT_ATTRIBUTE}, ${offset >> 2})`;
export const instanceFloat = (offset: number): string => `${texel(offset)}[${offset % 4}]`;

/** A GLSL expression for each per-mesh value. A constructor cuts it down to the type that the shader declares. */
export const PER_MESH: VertexFeed['values'] = {
  model: 'gle_world',
  'model-view': 'gle_uView * gle_world',
  'model-view-projection': 'gle_toClip',
  'inverse-model': 'inverse(gle_world)',
  'inverse-model-view': 'inverse(gle_uView * gle_world)',
  'inverse-model-view-projection': 'inverse(gle_toClip)',
  'normal-matrix': 'mat3(gle_uView) * gle_inverseTranspose(gle_world)',
  'world-normal-matrix': 'gle_inverseTranspose(gle_world)',
  color: texel(INSTANCE_DATA.color),
  opacity: instanceFloat(INSTANCE_DATA.opacity),
  emissive: texel(INSTANCE_DATA.emissive),
  metalness: instanceFloat(INSTANCE_DATA.metalness),
  roughness: instanceFloat(INSTANCE_DATA.roughness),
  'point-size': `${POINT_SIZE} * gle_uPixelRatio`,
};

export const TEXEL_READER = `
uniform sampler2D ${INSTANCE_SAMPLER};
vec4 gle_texel(int gle_at, int gle_part) {
  int gle_column = (gle_at & ${INSTANCES_PER_ROW - 1}) * ${INSTANCE_FLOATS / 4} + gle_part;
  return texelFetch(${INSTANCE_SAMPLER}, ivec2(gle_column, gle_at >> ${Math.log2(INSTANCES_PER_ROW)}), 0);
}`;

const fromTexture = (pool: string): string => `in int ${SLOT_ATTRIBUTE};${TEXEL_READER}${pool}
mat3x4 gle_rowsAt(int gle_at) {
  return mat3x4(gle_texel(gle_at, 0), gle_texel(gle_at, 1), gle_texel(gle_at, 2));
}
mat4 gle_readWorld() {
  mat3x4 gle_own = gle_rowsAt(${SLOT_ATTRIBUTE});
  int gle_parent = int(${instanceFloat(INSTANCE_DATA.parent)});
  if (gle_parent > 0) gle_own = mat4(gle_own) * gle_rowsAt(gle_parent);
  return transpose(mat4(gle_own));
}
#define gle_toClip gle_uViewProjection * gle_world
#define gle_project(world, point) ${transformed('gle_uViewProjection', 'world', 'point')}`;

const FROM_UNIFORM = `
uniform mat4 ${OWN_INSTANCE}[3];
#define gle_readWorld() ${OWN_INSTANCE}[0]
#define gle_toClip ${OWN_INSTANCE}[1]
#define gle_project(world, point) gle_toClip * point
#define gle_texel(at, part) ${OWN_INSTANCE}[2][part - ${INSTANCE_DATA.color / 4}]`;

const instanceReaders = (
  isAlone: boolean,
  pool = '',
): string => `${isAlone ? FROM_UNIFORM : fromTexture(pool)}
uniform mat4 gle_uView, gle_uViewProjection;
uniform float gle_uPixelRatio;
#define ${POINT_SIZE} ${instanceFloat(INSTANCE_DATA.pointSize)}
mat3 gle_inverseTranspose(mat4 gle_m) {
  vec3 gle_x = gle_m[0].xyz, gle_y = gle_m[1].xyz, gle_z = gle_m[2].xyz;
  mat3 gle_cofactors = mat3(cross(gle_y, gle_z), cross(gle_z, gle_x), cross(gle_x, gle_y));
  float gle_volume = dot(gle_x, gle_cofactors[0]);
  return gle_cofactors / mix(gle_volume, 1., gle_volume == 0.);
}`;

/** `isAlone`: each draw call draws one mesh, whose instance data then comes in a uniform. */
export const meshFeed = (
  isAlone: boolean,
  isPoints: boolean,
  deformation?: Deformation,
  pool?: Pool,
): VertexFeed => ({
  key: [isAlone, isPoints, deformation?.key].join(),
  values: PER_MESH,
  attributes: deformation?.results ?? {},
  glsl: instanceReaders(isAlone, pool?.vertex) + (deformation?.glsl ?? ''),
  start: (
    assignments,
  ) => `${/gle_(world|toClip)/.test(assignments) ? 'mat4 gle_world = gle_readWorld();' : ''}
  ${isPoints ? `gl_PointSize = ${PER_MESH['point-size']};` : ''}
  ${deformation ? 'gle_pose();' : ''}`,
});
