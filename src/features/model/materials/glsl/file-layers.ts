// The layers that glTF's extensions add to the BRDF. Each reads its factors as `NAME`, and its maps as `nameMap`.

import { when } from '../../../material/index.js';
import type { Layers } from './file-chunk.js';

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
fuzz = clamp(SHEEN_ROUGHNESS * sheenRoughnessMap.a, .07, 1.);
sheenTint = min(SHEEN_COLOR * sheenColorMap.rgb, 1.);
pointSheen = sheenTint * caught(seen);
pointMatt *= passed(seen);`;

/** Specular-glossiness: the map's alpha scales glossiness, and diffuse is scaled by 1 - the largest channel of f0. */
const GLOSSINESS = 'rough = 1. - (1. - rough) * specularColorMap.a;';
const GLOSSY_MATT = 'pointMatt *= 1. - max(pointF0.r, max(pointF0.g, pointF0.b));';

/** A second, purely specular layer. It overwrites the base layer's surface point, and so must come last. */
const clearcoat = (normal: string): string => `
float occlusion = pointOcclusion;
beginPoint(vec3(0), 0., CLEARCOAT_ROUGHNESS * clearcoatRoughnessMap.g, pointFaceNormal);
pointNormal = ${normal};
pointOcclusion = occlusion;
float coating = CLEARCOAT * clearcoatMap.r;
light = light * (1. - coating * mix(.04, 1., pow(1. - clamp(dot(pointNormal, pointToEye), 0., 1.), 5.))) + coating * shade();`;

export const BACKDROP_SAMPLER = 'gle_backdrop';

/** The backdrop has been tone-mapped already, so `undoToneMap` keeps it from being tone-mapped twice. */
const REFRACTION = `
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

const TRANSMISSION = `
float passing = TRANSMISSION * transmissionMap.r;
vec3 ray = refract(-pointToEye, pointNormal, 1. / IOR) * THICKNESS * thicknessMap.g * gle_stretch;
vec3 mirrored = mix(pointF0, max(vec3(pointF90 * (1. - pointRoughness)), pointF0), pow(1. - clamp(dot(pointNormal, pointToEye), 0., 1.), 5.));
vec3 tint = passing * pointMatt * (1. - mirrored) * exp(-ABSORPTION * length(ray));
vec4 backdrop = behind(gle_viewPosition + ray, pointRoughness * clamp(2. * IOR - 2., 0., 1.));
pointMatt *= 1. - passing;
glow += tint * LIGHT_BEHIND(backdrop.rgb) * backdrop.a;`;

/** The page shows through a transparent canvas. One alpha cannot tint it, so the tint is exact only over white. */
const PAGE_THROUGH = `
vec3 ofPage = toSrgb(tint) * (1. - backdrop.a);
float clearness = min(ofPage.r, min(ofPage.g, ofPage.b));
surface.rgb = min(surface.rgb + ofPage - clearness, 1.);
float cover = max(1. - clearness, max(surface.r, max(surface.g, surface.b)));
surface = vec4(surface.rgb / max(cover, 1e-4), surface.a * cover);`;

export interface LayerChoice {
  hasGlossiness: boolean;
  hasSheen: boolean;
  hasClearcoat: boolean;
  hasTransmission: boolean;
}

export function layerCode({ hasGlossiness, hasSheen, hasClearcoat, hasTransmission }: LayerChoice): Layers {
  return {
    declarations: when(hasSheen, SHEEN_LOBE) + when(hasTransmission, REFRACTION),
    beforePoint: when(hasGlossiness, GLOSSINESS),
    beforeLight:
      when(hasGlossiness, GLOSSY_MATT) + when(hasSheen, SHEEN) + when(hasTransmission, TRANSMISSION),
    afterLight: (normal) => when(hasClearcoat, clearcoat(normal)),
    afterToneMap: when(hasTransmission, PAGE_THROUGH),
  };
}
