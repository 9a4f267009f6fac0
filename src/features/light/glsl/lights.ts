import { PANORAMA_LOOKUP } from '../../../glsl/environment.js';
import { STUDIO, STUDIO_LIGHT } from '../../../glsl/lighting.js';
import { SOFT_SHADOWS } from './soft-shadow.js';

/** The properties of a light that decide the text of a shader. */
export interface LightLayout {
  type: 'ambient' | 'directional' | 'point' | 'spot' | 'panorama' | 'studio';
  /** The layer of the light's first shadow map, if it casts shadows. */
  shadowLayer?: number;
}

export const LIGHT_DATA = 'gle_lights';
export const SHADOW_MATRICES = 'gle_shadowMatrices';

export const BRDF_LUT = 'gle_reflectance';
export const panoramaSampler = (light: number): string => `gle_panorama${light}`;

/**
 * Per light: colour and range; position and inner cone; direction and outer cone; softness, shadow projection and texel.
 * For a panorama the last three are the columns of the rotation from view space.
 */
export const VECTORS_PER_LIGHT = 4;

/** glTF's metallic-roughness BRDF: GGX with height-correlated Smith masking, and multiple-scattering compensation. */
const SURFACE_RESPONSE = `
const float PI = 3.14159265;
vec3 f0, bounceGain, mirrorShare, mattShare;
float alpha2;
vec3 totalReflectance(vec3 f0, float f90, vec2 fit) {
  vec3 once = f0 * fit.x + f90 * fit.y, mean = mix(f0, vec3(1), 1. / 21.);
  return once / (1. - (1. - fit.x - fit.y) * mean);
}
void prepare() {
  vec2 fit = texture(${BRDF_LUT}, vec2(dot(pointNormal, pointToEye), pointRoughness)).rg;
  vec3 dielectric = totalReflectance(pointF0, pointF90, fit);
  f0 = mix(pointF0, pointBase, pointMetalness);
  alpha2 = pow(pointRoughness, 4.);
  bounceGain = 1. + f0 * (1. / (fit.x + fit.y) - 1.);
  mirrorShare = mix(dielectric, totalReflectance(pointBase, 1., fit), pointMetalness) * pointOcclusion;
  mattShare = (pointMatt * (1. - dielectric) + pointSheen) * pointOcclusion;
}
vec3 respond(vec3 toLight) {
  vec3 halfway = normalize(toLight + pointToEye);
  float lit = max(dot(pointNormal, toLight), 0.), seen = max(dot(pointNormal, pointToEye), 0.);
  float aligned = max(dot(pointNormal, halfway), 0.), lobe = aligned * aligned * (alpha2 - 1.) + 1.;
  float masked = lit * sqrt(mix(seen * seen, 1., alpha2)) + seen * sqrt(mix(lit * lit, 1., alpha2));
  float fresnel = pow(1. - clamp(dot(pointToEye, halfway), 0., 1.), 5.);
  float peak = alpha2 / (lobe * lobe * max(2. * masked, 1e-6));
#ifdef SPECULAR_LOBE
  peak = SPECULAR_LOBE(peak, toLight, halfway);
#endif
  vec3 gloss = mix(f0, vec3(mix(pointF90, 1., pointMetalness)), fresnel) * bounceGain * peak;
  vec3 response = gloss + pointMatt * (1. - mix(pointF0, vec3(pointF90), fresnel));
#ifdef UNDER_SHEEN
  if (pointSheen != vec3(0)) response = UNDER_SHEEN(response, aligned, lit, seen);
#endif
  return lit / PI * response;}`;

const FADE = `
float fade(float distance, float range) {
  float cutOff = range > 0. ? clamp(1. - pow(distance / range, 4.), 0., 1.) : 1.;
  return cutOff * cutOff / max(distance * distance, .01);
}`;

const PANORAMA_LIGHT = `${PANORAMA_LOOKUP}
vec3 panoramaLight(sampler2D atlas, mat3 toPanorama) {
  vec3 ray = mix(reflect(-pointToEye, pointNormal + pointBend), pointNormal + pointBend, alpha2);
  return mirrorShare * mirroredLight(atlas, toPanorama * ray, pointRoughness)
    + mattShare * mattLight(atlas, toPanorama * pointNormal);
}`;

const vectorsOf = (light: number): string[] =>
  [0, 1, 2, 3].map((part) => `${LIGHT_DATA}[${light * VECTORS_PER_LIGHT + part}]`);

const castersOf = (lights: readonly LightLayout[]): LightLayout[] =>
  lights.filter(({ shadowLayer }) => shadowLayer !== undefined);

function lightCode(lights: readonly LightLayout[], index: number): string {
  const { type } = lights[index];
  const [color, position, direction, shadow] = vectorsOf(index);
  if (type === 'ambient') return `sum += ${color}.rgb * (mattShare + mirrorShare) / PI;`;
  if (type === 'studio') return `sum += ${color}.rgb * studioLight();`;
  if (type === 'panorama')
    return `sum += ${color}.rgb * panoramaLight(${panoramaSampler(index)}, mat3(${position}.xyz, ${direction}.xyz, ${shadow}.xyz));`;
  const { arrival, unshadowed } = beamCode(lights, index);
  return `${arrival}
#ifndef GLE_UNSHADOWED
${unshadowed ? `if (strength * dot(pointNormal, toLight) > 0.) strength *= ${unshadowed};` : ''}
#endif
sum += ${color}.rgb * strength * respond(toLight);`;
}

/** For a directional, point or spot light: statements that set `toLight` and `strength`, and the share that no mesh blocks. */
export function beamCode(
  lights: readonly LightLayout[],
  index: number,
): { arrival: string; unshadowed?: string } {
  const { type, shadowLayer } = lights[index];
  const [color, position, direction, shadow] = vectorsOf(index);
  const shadowIndex = castersOf(lights).indexOf(lights[index]);
  const arrival =
    type === 'directional'
      ? `toLight = ${direction}.xyz; distance = strength = 1.;`
      : `toLight = ${position}.xyz - gle_viewPosition; distance = length(toLight); toLight /= distance; strength = fade(distance, ${color}.w);`;
  const cone =
    type === 'spot'
      ? `strength *= smoothstep(${direction}.w, ${position}.w, dot(toLight, ${direction}.xyz));`
      : '';
  const shade = `${type === 'point' ? 'cube' : 'beam'}Shadow(${SHADOW_MATRICES}[${shadowIndex}], ${shadow}, toLight, distance, ${shadowLayer})`;
  return { arrival: arrival + cone, unshadowed: shadowIndex < 0 ? undefined : shade };
}

/** What `beamCode` needs, besides `gle_viewPosition` and `pointFaceNormal`. */
export function beamDeclarations(lights: readonly LightLayout[]): string {
  const { length } = castersOf(lights);
  return `uniform vec4 ${LIGHT_DATA}[${lights.length * VECTORS_PER_LIGHT}];
${FADE}
${length ? `uniform mat4 ${SHADOW_MATRICES}[${length}];${SOFT_SHADOWS}` : ''}`;
}

/** Defines `shade` for these lights and no others, so that a scene never compiles what it does not use. */
export function lightsGlsl(lights: readonly LightLayout[]): string {
  if (!lights.length) return STUDIO.glsl;
  const has = (wanted: LightLayout['type']): boolean => lights.some(({ type }) => type === wanted);
  return `${beamDeclarations(lights)}
uniform sampler2D ${BRDF_LUT};
${lights.map(({ type }, index) => (type === 'panorama' ? `uniform sampler2D ${panoramaSampler(index)};` : '')).join('')}
${SURFACE_RESPONSE}
${has('studio') ? STUDIO_LIGHT : ''}
${has('panorama') ? PANORAMA_LIGHT : ''}
vec3 shade() {
vec3 sum = vec3(0), toLight;
float distance, strength;
prepare();
${lights.map((_, index) => lightCode(lights, index)).join('\n')}
return sum;
}`;
}
