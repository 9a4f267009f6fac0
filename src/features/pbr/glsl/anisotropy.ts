// Brushed surfaces, which are rougher along one direction than across it.

import { SOFTBOX_SHARPNESS } from '../../../glsl/lighting.js';
import type { TangentSpace } from './file-chunk.js';

/**
 * GGX's distribution times its height-correlated visibility, times π, with an alpha for each axis. `brushFrame` goes
 * from view space to the direction, the one across it and the normal, where the lobe is that of a stretched surface.
 *
 * The studio's softboxes are smeared around the cone in which a groove reflects, since a bent ray would miss them.
 */
export const ANISOTROPIC_LOBE = `
float brushing; mat3 brushFrame;
float brushedLobe(float isotropic, vec3 toLight, vec3 halfway) {
  if (brushing <= 0.) return isotropic;
  float across = pointRoughness * pointRoughness;
  vec3 alphas = vec3(mix(across, 1., brushing * brushing), across, 1);
  vec3 light = toLight * brushFrame, eye = pointToEye * brushFrame, facet = halfway * brushFrame / alphas;
  float masked = max(light.z, 0.) * length(eye * alphas) + max(eye.z, 0.) * length(light * alphas);
  float spread = dot(facet, facet);
  return 1. / (alphas.x * alphas.y * spread * spread * max(2. * masked, 1e-6));
}
#define SPECULAR_LOBE brushedLobe
float brushedSoftbox(vec3 bentRay, vec3 direction, float sharpness) {
  vec3 miss = direction - reflect(-pointToEye, pointNormal);
  float spread = mix(pointRoughness * pointRoughness, 1., brushing * brushing), smeared = ${SOFTBOX_SHARPNESS};
  float offCone = brushing > 0. ? dot(miss, brushFrame[1]) : 0.;
  return .5 * sqrt(sharpness * smeared) * exp(-.5 * (smeared * dot(miss, miss) + (sharpness - smeared) * offCone * offCone));
}
#define softbox brushedSoftbox
`;

/**
 * Without tangents the axes follow the uvs of the normal map, as glTF says. Where there are no uvs either, there is no
 * direction, and the surface is left isotropic. The surroundings are mirrored as by a cylinder that lies across the
 * direction, which stretches them along it.
 */
export function anisotropy(space: TangentSpace): string {
  const map = ['normal', 'anisotropy'].find(space.has);
  return `
vec3 grain = ${space.has('anisotropy') ? 'anisotropyMap.rgb * vec3(2, 2, 1) - vec3(1, 1, 0)' : 'vec3(1, 0, 1)'};
vec2 turn = vec2(cos(material.anisotropyRotation), sin(material.anisotropyRotation));
grain.xy = mat2(turn, -turn.y, turn.x) * grain.xy;
vec3 crosswise = cross(pointNormal, grain.x * ${space.toView(map, 'vec3(1, 0, 0)')} + grain.y * ${space.toView(map, 'vec3(0, 1, 0)')});
brushing = length(crosswise) > 1e-4 ? clamp(material.anisotropy * grain.z, 0., 1.) : 0.;
if (brushing > 0.) {
  crosswise = normalize(crosswise);
  brushFrame = mat3(cross(crosswise, pointNormal), crosswise, pointNormal);
  vec3 onCylinder = normalize(pointToEye - crosswise * dot(crosswise, pointToEye) + 1e-6 * pointNormal);
  float unbent = 1. - brushing * (1. - pointRoughness);
  unbent *= unbent;
  pointBend = normalize(mix(onCylinder, pointNormal, unbent * unbent)) - pointNormal;
}`;
}

/** The layers that are shaded later are isotropic. */
export const END_ANISOTROPY = 'brushing = 0.;';
