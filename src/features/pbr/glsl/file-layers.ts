// The layers that glTF's extensions add to the BRDF. Each reads its values as `material.name`, and its maps as `nameMap`.

import { when } from '../../material/index.js';
import type { ModelMaterial } from '../model-material.js';
import { ANISOTROPIC_LOBE, anisotropy, END_ANISOTROPY } from './anisotropy.js';
import type { Layers } from './file-chunk.js';
import { IRIDESCENCE, THIN_FILM } from './iridescence.js';
import {
  diffuseTransmission,
  ENTERING,
  FROM_BEHIND,
  PAGE_THROUGH,
  REFRACTION,
  transmission,
} from './transmission.js';

/**
 * The sheen BRDF, declared before the lights, which call it: Estevez and Kulla's distribution with Neubelt's
 * visibility term. `caught` is a fit to the directional albedo of Estevez and Kulla's full model, as glTF gives
 * it: the share of the light that the fibres keep from the base layer.
 */
const SHEEN_LOBE = `
vec3 sheenTint; float fuzz;
float caught(float facing) { return exp(-.064 - .249 * fuzz - facing * (3.31 + .554 / fuzz - 2.649 * fuzz)); }
float passed(float facing) { return 1. - caught(facing) * max(sheenTint.r, max(sheenTint.g, sheenTint.b)); }
vec3 underSheen(vec3 response, float aligned, float lit, float seen) {
  float spread = fuzz * fuzz, fibres = (1. + .5 / spread) * pow(max(1. - aligned * aligned, 1e-3), .5 / spread);
  return response * min(passed(lit) / passed(seen), 1.) + sheenTint * fibres * min(.25 / max(lit + seen - lit * seen, 1e-4), 1.);
}
#define UNDER_SHEEN underSheen
`;

const SHEEN = `
float seen = max(dot(pointNormal, pointToEye), 0.);
fuzz = clamp(material.sheenRoughness * sheenRoughnessMap.a, .07, 1.);
sheenTint = min(material.sheenColor * sheenColorMap.rgb, 1.);
pointSheen = sheenTint * caught(seen);
pointMatt *= passed(seen);`;

/** Specular-glossiness: the map's alpha scales glossiness, and diffuse is scaled by 1 - the largest channel of f0. */
const GLOSSINESS = 'rough = 1. - (1. - rough) * specularColorMap.a;';
const GLOSSY_MATT = 'pointMatt *= 1. - max(pointF0.r, max(pointF0.g, pointF0.b));';

/** A second, purely specular layer. It overwrites the base layer's surface point, and so must come last. */
const clearcoat = (normal: string): string => `
float occlusion = pointOcclusion;
beginPoint(vec3(0), 0., material.clearcoatRoughness * clearcoatRoughnessMap.g, pointFaceNormal);
pointNormal = ${normal};
pointOcclusion = occlusion;
float coating = material.clearcoat * clearcoatMap.r;
light = light * (1. - coating * mix(.04, 1., pow(1. - clamp(dot(pointNormal, pointToEye), 0., 1.), 5.))) + coating * shade();`;

/** The lights look for this. */
const UNSHADOWED = `
#define GLE_UNSHADOWED
`;

/** `uses` tells whether a value is ever other than 0. */
export function layerCode(
  uses: (value: keyof ModelMaterial) => boolean,
  { hasGlossiness, isUnshadowed }: ModelMaterial,
): Layers {
  const [isBrushed, hasFilm, hasSheen, isGlass, isTranslucent, isCoated] = (
    ['anisotropy', 'iridescence', 'sheenColor', 'transmission', 'diffuseTransmission', 'clearcoat'] as const
  ).map(uses);
  return {
    declarations:
      when(isUnshadowed, UNSHADOWED) +
      when(isBrushed, ANISOTROPIC_LOBE) +
      when(hasFilm, THIN_FILM) +
      when(hasSheen, SHEEN_LOBE) +
      when(isGlass, REFRACTION),
    beforePoint: when(hasGlossiness, GLOSSINESS),
    beforeLight: (space) =>
      when(hasGlossiness, GLOSSY_MATT) +
      when(isBrushed, anisotropy(space)) +
      when(hasFilm, IRIDESCENCE) +
      when(hasSheen, SHEEN) +
      when(isGlass || isTranslucent, ENTERING) +
      when(isGlass, transmission(uses('dispersion'))) +
      when(isTranslucent, diffuseTransmission(when(hasSheen, '* passed(seen)'))),
    afterLight: (space) =>
      when(isBrushed, END_ANISOTROPY) +
      when(isTranslucent, FROM_BEHIND) +
      when(isCoated, clearcoat(space.bumped('clearcoatNormal', 'material.clearcoatNormalScale'))),
    afterToneMap: when(isGlass, PAGE_THROUGH),
  };
}
