import type { Deformation } from '../../../../glsl/program-types.js';
import { INSTANCE_DATA } from '../../../../values/instance-layout.js';
import { when } from '../../../material/index.js';
import { instanceFloat, POINT_SIZE } from '../../../mesh/index.js';
import { POSED_TANGENT } from '../../../pbr/index.js';

// In place of a point size, a deformed mesh's instance data holds the index of a texel in the pose table. That texel
// has the offset back to the mesh's joint matrices, and its point size. The morph weights follow, four to a texel.
// Meshes in different poses can therefore share a draw call.

export const POSE_SAMPLER = 'gle_poses';
export const MORPH_SAMPLER = 'gle_morphs';

const POSE_AT = `int(${instanceFloat(INSTANCE_DATA.pointSize)})`;

export type PosedStream = 'position' | 'normal' | 'tangent';

/** How a primitive's vertices move, as far as that decides the text of a shader. */
export interface DeformationLayout {
  /** Sets of four joints for each vertex. */
  jointSets: number;
  targets: number;
  /** The streams that morph. Each target has one texel per vertex for each of them. */
  morphed: readonly PosedStream[];
  hasNormals: boolean;
  hasTangents: boolean;
  isPoints: boolean;
}

function morphing({ targets, morphed }: DeformationLayout): string {
  return `for (int gle_target = 0; gle_target < ${targets}; gle_target++) {
  float gle_weight = gle_fetch(${POSE_SAMPLER}, gle_at + 1 + gle_target / 4)[gle_target % 4];
  int gle_first = (gl_VertexID * ${targets} + gle_target) * ${morphed.length};
  if (gle_weight == 0.) continue;
  ${morphed.map((stream, i) => `gle_posed${stream[0].toUpperCase()}${stream.slice(1)}.xyz += gle_weight * gle_fetch(${MORPH_SAMPLER}, gle_first + ${i}).xyz;`).join('\n')}
}`;
}

function skinning({ jointSets, hasTangents }: DeformationLayout): string {
  const sets = ['', '1'].slice(0, jointSets);
  // A vertex with no weights follows its first joint.
  const blended = (set: string): string =>
    `gle_blend(gle_joints, gle_inJoints${set}, mix(vec4(${set ? 0 : 1}, 0, 0, 0), gle_inWeights${set} / gle_sum, bvec4(gle_sum > 0.)))`;
  return `int gle_joints = gle_at - int(gle_fetch(${POSE_SAMPLER}, gle_at).x);
float gle_sum = dot(${sets.map((set) => `gle_inWeights${set}`).join(' + ')}, vec4(1));
mat3x4 gle_rows = ${sets.map(blended).join(' + ')};
gle_posedPosition.xyz = gle_posedPosition * gle_rows;
gle_posedNormal.xyz = gle_posedNormal * gle_rows;
${when(hasTangents, `${POSED_TANGENT} = vec4(vec4(${POSED_TANGENT}.xyz, 0) * gle_rows, ${POSED_TANGENT}.w * sign(determinant(mat3(gle_rows))));`)}`;
}

const JOINT_READERS = `
in vec4 gle_inJoints, gle_inWeights, gle_inJoints1, gle_inWeights1;
mat3x4 gle_joint(int gle_first, float gle_index) {
  int gle_at = gle_first + 3 * int(gle_index);
  return mat3x4(gle_fetch(${POSE_SAMPLER}, gle_at), gle_fetch(${POSE_SAMPLER}, gle_at + 1), gle_fetch(${POSE_SAMPLER}, gle_at + 2));
}
mat3x4 gle_blend(int gle_first, vec4 gle_indices, vec4 gle_weights) {
  mat3x4 gle_sum = mat3x4(0);
  for (int gle_i = 0; gle_i < 4; gle_i++)
    if (gle_weights[gle_i] > 0.) gle_sum += gle_weights[gle_i] * gle_joint(gle_first, gle_indices[gle_i]);
  return gle_sum;
}`;

export function deformationCode(layout: DeformationLayout): Deformation {
  const { jointSets, morphed, hasNormals, hasTangents, isPoints } = layout;
  return {
    key: JSON.stringify(layout),
    results: { position: 'gle_posedPosition', normal: hasNormals ? 'gle_posedNormal' : undefined },
    glsl: `
uniform sampler2D ${POSE_SAMPLER}, ${MORPH_SAMPLER};
in vec4 gle_inPosition, gle_inTangent; in vec3 gle_inNormal;
vec4 gle_posedPosition, gle_posedNormal, ${POSED_TANGENT};
vec4 gle_fetch(sampler2D gle_table, int gle_at) {
  int gle_width = textureSize(gle_table, 0).x;
  return texelFetch(gle_table, ivec2(gle_at % gle_width, gle_at / gle_width), 0);
}
${when(jointSets, JOINT_READERS)}
#undef ${POINT_SIZE}
#define ${POINT_SIZE} ${isPoints ? `gle_fetch(${POSE_SAMPLER}, ${POSE_AT}).y` : '1.'}
void gle_pose() {
int gle_at = ${POSE_AT};
gle_posedPosition = gle_inPosition;
gle_posedNormal = vec4(${hasNormals ? 'gle_inNormal, 0' : 0});
${POSED_TANGENT} = ${hasTangents ? 'gle_inTangent' : 'vec4(0)'};
${when(morphed.length, morphing(layout))}
${when(jointSets, skinning(layout))}
}`,
  };
}
