// How a material writes its excess: the linear light above white, which the picture itself cannot hold.

import { toLines } from '../../../../values/shader-source.js';
import { when, type MaterialChunk } from '../../../material/index.js';

export const EXCESS_BEHIND = 'gle_excessBehind';

/** The colour, and its excess. An author's macros come later, and cannot reach these. */
export const EXCESS_OUTPUTS = `
#define GLE_EXCESS
layout(location = 0) out vec4 gle_result;
layout(location = 1) out vec4 gle_excessResult;
vec3 gle_excess = vec3(0);
float gle_peak(vec3 light) { return max(light.r, max(light.g, light.b)); }
vec3 gle_aboveWhite(vec3 light, float brightness) { return light * (1. - 1. / max(brightness, 1.)); }
void gle_multiplyExcess() { gle_excessResult = vec4(clamp(gle_result.rgb, 0., 1.), 1); }
void gle_writeExcess() {
  if (gle_peak(gle_result.rgb) > 1.002) {
    vec3 light = pow((clamp(gle_result.rgb, 0., 16.) + .055) / 1.055, vec3(2.4));
    gle_excess += gle_aboveWhite(light, gle_peak(light));
  }
  vec3 finite = mix(vec3(0), min(gle_excess, 1e3), greaterThan(gle_excess, vec3(0)));
  gle_excessResult = vec4(finite, gle_result.a);
}
`;

/** Glass shows the excess behind it along the same ray as the picture behind it. */
const THROUGH_GLASS = `
vec4 gle_exit = gle_projection * vec4(gle_viewPosition + refract(-pointToEye, pointNormal, 1. / index) * thickness, 1);
float gle_level = log2(float(textureSize(${EXCESS_BEHIND}, 0).x)) * pointRoughness * clamp(2. * index - 2., 0., 1.);
gle_excess = tint * textureLod(${EXCESS_BEHIND}, gle_exit.xy / gle_exit.w * .5 + .5, gle_level).rgb;`;

/**
 * White paper in good light reflects a little more than 1, so reflected light counts for less than emitted light. It
 * is also limited, since a highlight that is smaller than a pixel would flash. `toneMap` is a macro only where the
 * canvas has an exposure or a curve of its own.
 */
const FROM_LIGHT = `
vec3 gle_reflected = max(light - glow, 0.);
#ifdef toneMap
gle_emitted *= gle_exposure;
gle_reflected *= gle_exposure;
#endif
gle_reflected *= min(1., 8. / max(gle_peak(gle_reflected), 1e-6));
gle_excess += gle_aboveWhite(gle_emitted + gle_reflected, gle_peak(gle_emitted + .4 * gle_reflected));`;

export const excessChunk = (isGlass: boolean): MaterialChunk => ({
  key: '',
  fragment: isGlass ? toLines(`uniform sampler2D ${EXCESS_BEHIND};`) : undefined,
  afterPoint: 'vec3 gle_emitted = glow;',
  beforeLight: when(isGlass, THROUGH_GLASS),
  afterLight: FROM_LIGHT,
});
