// Decals are lit as a layer of their own, over the finished surface. So a print is opaque on glass, and matt on metal.

import { toLines } from '../../../values/shader-source.js';
import { when, type MaterialChunk, type ProgramOptions } from '../../material/index.js';

/** The suffix of a decal's two mat4s: its projector, and then the columns that `gle_decalAt` names. */
export const DECAL_VALUES = 'Values';

/**
 * Lays one decal over `gle_print`, which is premultiplied sRGB, and over `gle_printFinish`, its metalness and roughness.
 * A surface that is turned away from the projector, or almost edge-on to it, takes nothing.
 */
const LOOK_UP = `
vec4 gle_print = vec4(0); vec2 gle_printFinish = vec2(0); bool gle_isNearPrint = false;
void gle_decalAt(sampler2D picture, mat4 values[2], mat3 transform, float rough) {
  vec4 tint = values[1][0];
  float reach = values[1][1].x, highest = values[1][1].y, handedness = values[1][1].z, isPremultiplied = values[1][1].w;
  vec2 finish = values[1][2].xy, size = vec2(textureSize(picture, 0));
  size /= max(size.x, size.y / highest);
  vec3 at = (values[0] * vec4(gle_decalPoint, 1)).xyz, across = dFdx(at), up = dFdy(at);
  vec3 facing = cross(across / max(length(across), 1e-20), up / max(length(up), 1e-20));
  vec2 uv = at.xy / size + .5, inside = (.5 * size - abs(at.xy)) / max(sqrt(across.xy * across.xy + up.xy * up.xy), 1e-9);
  vec4 texel = texture(picture, (transform * vec3(uv, 1)).xy);
  texel.rgb *= tint.rgb * mix(texel.a, 1., isPremultiplied);
  vec2 edge = clamp(inside + .5, 0., 1.);
  texel *= tint.a * edge.x * edge.y * smoothstep(.05, .2, handedness * facing.z / max(length(facing), 1e-9)) * clamp(10. - 10. * abs(at.z) / reach, 0., 1.);
  gle_print = texel + gle_print * (1. - texel.a);
  gle_printFinish = mix(gle_printFinish, vec2(finish.x, finish.y < 0. ? rough : finish.y), texel.a);
  gle_isNearPrint = gle_isNearPrint || min(inside.x, inside.y) > -4.;
}`;

/** Lights are evaluated a few pixels beyond a print too, so that their derivatives hold at its edge. */
const LIT = `
beginPoint(toLinear(shown), gle_printFinish.x / printed, gle_printFinish.y / printed, pointFaceNormal);
pointNormal = gle_bareNormal; pointOcclusion = gle_bareOcclusion;
if (gle_isNearPrint) shown = toSrgb(toneMap(shade()));`;

/** `point` is GLSL for the point of a vertex that the decals' projectors take. */
export function decalChunk(
  samplers: readonly string[],
  point: string,
  { shading }: ProgramOptions,
): MaterialChunk {
  const isLit = shading !== 'unlit';
  const each = (code: (sampler: string) => string): string => samplers.map(code).join('');
  return {
    key: `decals ${point}`,
    varyings: { gle_decalPoint: ['vec3', point] },
    fragment: toLines(
      each(
        (name) =>
          `uniform sampler2D ${name}; uniform mat4 ${name}${DECAL_VALUES}[2]; uniform mat3 ${name}Transform;`,
      ) + LOOK_UP,
    ),
    afterBase: 'float gle_bareAlpha = surface.a;',
    beforeLight: 'vec3 gle_bareNormal = pointNormal; float gle_bareOcclusion = pointOcclusion;',
    atEnd: `{
${each((name) => `gle_decalAt(${name}, ${name}${DECAL_VALUES}, ${name}Transform, ${isLit ? 'rough' : '0.'});`)}
float printed = max(gle_print.a, 1e-5);
vec3 shown = gle_print.rgb / printed;
${when(isLit, LIT)}
#ifdef GLE_EXCESS
gle_excess *= 1. - gle_print.a;
#endif
if (gle_print.a > 0.) surface = mix(surface, vec4(shown, gle_bareAlpha), gle_print.a);
}`,
  };
}
