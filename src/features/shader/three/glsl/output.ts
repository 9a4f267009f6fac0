// The functions behind the output's includes. They go before the author's code, out of reach of its macros.

import { COLOR_SPACES, TONE_MAPPING } from '../../../../glsl/lighting.js';
import { TONE_CURVES } from '../../../light/index.js';
import { ENCODE, GRADE, OUTPUT } from './includes.js';

export const CURVE_NAMES = ['none', 'neutral', 'aces', 'agx'] as const;

/** Gives the global names in shared GLSL a prefix, since an author's stage may use them too. */
const prefixed = (code: string, prefix: string): string =>
  code.replace(/\b(?:gle_(\w+)|(toLinear|toSrgb|toneMap|[A-Z_]{3,}))\b/g, `gle_${prefix}$1$2`);

const TRANSFERS = `uniform vec3 ${OUTPUT};${prefixed(COLOR_SPACES, 'three')}
vec3 ${ENCODE}(vec3 light) { return ${OUTPUT}.x > 0. ? gle_threetoSrgb(light) : light; }`;

const GRADING = `${prefixed(TONE_MAPPING, 'neutral')}${prefixed(TONE_CURVES.aces, 'aces')}${prefixed(TONE_CURVES.agx, 'agx')}
vec3 ${GRADE}(vec3 light) {
  light *= ${OUTPUT}.z;
  if (${OUTPUT}.y == 0.) return light;
  if (${OUTPUT}.y == 1.) return gle_neutraltoneMap(light);
  return clamp(${OUTPUT}.y == 2. ? gle_acescurve(light) : gle_agxcurve(light), 0., 1.);
}`;

const onRgb = (name: string, call: string): [string, string] => [
  name,
  `vec4 ${name}(vec4 texel) { return vec4(${call}(texel.rgb), texel.a); }`,
];

/** What three.js declares before every fragment stage. */
const IMPLICIT = [
  onRgb('linearToOutputTexel', ENCODE),
  onRgb('sRGBTransferOETF', 'gle_threetoSrgb'),
  onRgb('sRGBTransferEOTF', 'gle_threetoLinear'),
  ['toneMapping', `vec3 toneMapping(vec3 light) { return ${GRADE}(light); }`],
  ['luminance', 'float luminance(vec3 light) { return dot(light, vec3(.2126, .7152, .0722)); }'],
];

/** The functions that a fragment stage calls and does not define. */
export function outputFunctions(code: string): string {
  const implicit = IMPLICIT.filter(
    ([name]) =>
      RegExp(`\\b${name}\\s*\\(`).test(code) &&
      !RegExp(`\\b(float|vec\\d|define)\\s+${name}\\s*\\(`).test(code),
  )
    .map(([, definition]) => definition)
    .join('');
  return TRANSFERS + ((code + implicit).includes(GRADE) ? GRADING : '') + implicit;
}
