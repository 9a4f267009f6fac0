// Light that passes through a surface: sharply as through glass, or diffusely as through a leaf.

import { IOR } from './file-chunk.js';

export const BACKDROP_SAMPLER = 'gle_backdrop';

/** The backdrop has been tone-mapped already, so `undoToneMap` keeps it from being tone-mapped twice. */
export const REFRACTION = `
uniform sampler2D ${BACKDROP_SAMPLER}; uniform mat4 gle_projection; 
vec3 undoToneMap(vec3 shown) {
  const float KNEE = .76, HEADROOM = 1. - KNEE, DESATURATION = .15;
  float limited = max(shown.r, max(shown.g, shown.b));
  if (limited > KNEE) {
    float brightest = HEADROOM * HEADROOM / (1. - min(limited, .96)) - HEADROOM + KNEE;
    shown = max(mix(vec3(limited), shown, DESATURATION * (brightest - limited) + 1.), 0.) * brightest / limited;
  }
  float darkest = min(shown.r, min(shown.g, shown.b));
  return shown + (darkest < .04 ? sqrt(darkest / 6.25) - darkest : .04);
}
vec4 behind(vec3 exit, float blur) {
  vec4 clip = gle_projection * vec4(exit, 1), sum = vec4(0);
  vec2 size = vec2(textureSize(${BACKDROP_SAMPLER}, 0));
  float level = log2(size.x) * blur;
  vec2 aside = (exp2(level) - 1.) * vec2(.55, .25) / size;
  for (int tap = 0; tap < 4; tap++, aside = vec2(-aside.y * size.y / size.x, aside.x * size.x / size.y))
    sum += textureLod(${BACKDROP_SAMPLER}, clip.xy / clip.w * .5 + .5 + aside, level) / 4.;
  return vec4(toLinear(sum.rgb / max(sum.a, 1e-4)), sum.a);
}
#define LIGHT_BEHIND(shown) undoToneMap(shown)
`;

/** What both kinds need: the share that the surface mirrors, and the thickness of the volume in the scene's units. */
export const ENTERING = `
vec3 mirrored = mix(pointF0, max(vec3(pointF90 * (1. - pointRoughness)), pointF0), pow(1. - clamp(dot(pointNormal, pointToEye), 0., 1.), 5.));
float thickness = material.thickness * thicknessMap.g * gle_stretch, passing = 0.;
vec3 unabsorbed = pow(max(material.attenuationColor, 1e-9), vec3(thickness / material.attenuationDistance));`;

/** Looks up the backdrop along the ray that an index of refraction gives, for some of the colour channels. */
const refracted = (ior: string, channels: string): string => `
index = ${ior};
backdrop = behind(gle_viewPosition + refract(-pointToEye, pointNormal, 1. / index) * thickness, pointRoughness * clamp(2. * index - 2., 0., 1.));
backdropLight.${channels} = (LIGHT_BEHIND(backdrop.rgb)).${channels};
backdropAlpha.${channels} = vec3(backdrop.a).${channels};`;

/** Green has the material's index. Red and blue are apart by (index - 1) / the Abbe number, which is 20 / dispersion. */
const DISPERSED = [-1, 0, 1]
  .map((side, i) =>
    refracted(`max(${IOR} + (${IOR} - 1.) * material.dispersion * float(${side}) / 40., 1.)`, 'rgb'[i]),
  )
  .join('');

export const transmission = (hasDispersion: boolean): string => `
passing = material.transmission * transmissionMap.r;
vec3 tint = passing * pointMatt * (1. - mirrored) * unabsorbed, backdropLight, backdropAlpha;
vec4 backdrop; float index;
${hasDispersion ? DISPERSED : refracted(IOR, 'rgb')}
pointMatt *= 1. - passing;
glow += tint * backdropLight * backdropAlpha;`;

/** The page shows through a transparent canvas. One alpha cannot tint it, so the tint is exact only over white. */
export const PAGE_THROUGH = `
vec3 ofPage = toSrgb(tint) * (1. - backdropAlpha);
float clearness = min(ofPage.r, min(ofPage.g, ofPage.b));
surface.rgb = min(surface.rgb + ofPage - clearness, 1.);
float cover = max(1. - clearness, max(surface.r, max(surface.g, surface.b)));
surface = vec4(surface.rgb / max(cover, 1e-4), surface.a * cover);`;

/** A share of the diffuse light leaves by the far side. Sharp transmission comes first, and this takes from what is left. */
export const diffuseTransmission = (underSheen: string): string => `
float scattering = material.diffuseTransmission * diffuseTransmissionMap.a;
vec3 translucence = scattering * material.diffuseTransmissionColor * diffuseTransmissionColorMap.rgb * unabsorbed
  * (1. - passing) * (1. - pointMetalness) * (1. - max(mirrored.r, max(mirrored.g, mirrored.b))) ${underSheen};
pointMatt *= 1. - scattering;`;

/** Shades the far side as a purely matt surface. With its normal turned, a thin surface is not in its own shadow. */
export const FROM_BEHIND = `
pointMatt = translucence; pointSheen = pointF0 = vec3(0); pointF90 = pointMetalness = 0.;
pointToEye = pointNormal = -pointNormal; pointFaceNormal = -pointFaceNormal;
light += shade();
pointNormal = -pointNormal; pointFaceNormal = -pointFaceNormal;`;
