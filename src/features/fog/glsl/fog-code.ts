import { ALPHA_RANGE } from '../../../glsl/program-types.js';
import type { Blend } from '../../../gpu/state.js';
import { planeDistance } from '../../material/index.js';

/** The camera's plane; its offset with near, far and density; and the fog's colour, premultiplied. */
export const FOG_VALUES = 'gle_fog';

const AMOUNT = `
float gle_depth = ${planeDistance(FOG_VALUES)}, gle_thickness = ${FOG_VALUES}[1].w * max(gle_depth, 0.);
float gle_fogged = ${FOG_VALUES}[1].w < 0. ? smoothstep(${FOG_VALUES}[1].y, ${FOG_VALUES}[1].z, gle_depth) : 1. - exp(-gle_thickness * gle_thickness);
#ifdef GLE_EXCESS
gle_excess *= 1. - gle_fogged;
#endif
`;

/** A fog with an alpha lets the page through. A fragment that is drawn with no blending must then be premultiplied. */
const MIXING = `
vec4 gle_mixed = mix(vec4(gle_result.rgb, 1), ${FOG_VALUES}[2], gle_fogged);
gle_result = ${ALPHA_RANGE}.z > .5 ? gle_mixed : vec4(gle_mixed.rgb / max(gle_mixed.a, 1e-6), gle_result.a * gle_mixed.a);`;

/** Statements that fog a finished fragment, in sRGB. Light that adds, and a tint that multiplies, fade to nothing. */
export function fogCode(blend: Blend): string {
  if (blend === 'add') return `${AMOUNT}gle_result.a *= 1. - gle_fogged;`;
  if (blend === 'multiply') return `${AMOUNT}gle_result.rgb = mix(gle_result.rgb, vec3(1), gle_fogged);`;
  return AMOUNT + MIXING;
}
