import { PANORAMA_LOOKUP } from '../../../glsl/environment.js';
import { COLOR_SPACES, TONE_MAPPING } from '../../../glsl/lighting.js';
import { EXPOSURE } from './tone-curves.js';

/**
 * Only an HDR panorama is tone mapped: an ordinary image has been through a camera's tone curve already. A blurred sky
 * is what a mirror of that roughness would show. `excess` is for effects: the light that is brighter than white paper.
 */
export const skyboxGlsl = (
  grading: string,
): string => `${COLOR_SPACES}${TONE_MAPPING}${PANORAMA_LOOKUP}${grading}
uniform sampler2D atlas;
uniform mat4 toPanorama;
uniform vec2 spread, shift;
uniform vec3 tint;
uniform float blur;
uniform bool isSrgb;
layout(location = 1) out vec4 excess;
void main() {
  vec3 ray = mat3(toPanorama) * vec3((2. * uv - 1. + shift) * spread, -1), color = textureLod(source, panoramaUv(ray), 0.).rgb;
  color = tint * (blur > 0. ? mirroredLight(atlas, ray, blur) : isSrgb ? toLinear(color) : color);
  result = vec4(toSrgb(isSrgb ? color : toneMap(color)), 1);
  color *= ${grading ? EXPOSURE : '1.'};
  float brightest = max(max(color.r, 2.5), max(color.g, color.b));
  excess = vec4(color / brightest * min(brightest - 2.5, 64.), 1);
}`;
