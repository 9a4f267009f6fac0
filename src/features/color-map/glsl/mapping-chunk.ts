import { toLines } from '../../../values/shader-source.js';
import { when, type MaterialChunk } from '../../material/index.js';

export const MOST_STOPS = 256;

export const VALUE_ATTRIBUTE = 'gle_aMapped';
/** Each stop as four bytes, red the lowest. A uniform array needs no texture unit, of which lights leave few. */
export const STOPS = 'gle_rampStops';
/** The index of the last stop, and 1 if the stops blend. */
export const STEPS = 'gle_rampSteps';
/** A value's place among the stops is `(value - x) * y + z`. */
export const SCALE = 'gle_rampScale';

export interface MappingOptions {
  /** The colour is found for each vertex. Otherwise the value is interpolated, and mapped for each fragment. */
  isPerVertex: boolean;
  isCategory: boolean;
  hasAlpha: boolean;
}

/** Stops blend premultiplied, as in a CSS gradient. `place.y` is the weight of missing values, which are grey. */
const lookUp = (hasAlpha: boolean): string => `
uniform uvec4 ${STOPS}[${MOST_STOPS / 4}]; uniform vec2 ${STEPS};
vec4 gle_rampStop(int at) {
  vec4 stop = vec4(uvec4(${STOPS}[at >> 2][at & 3]) >> uvec4(0, 8, 16, 24) & 255u) / 255.;
  return vec4(stop.rgb * stop.a, stop.a);
}
vec4 gle_rampColor(vec2 place) {
  if (place.y > .5) return vec4(.6, .6, .6, 1);
  float at = clamp(place.x / (1. - place.y), 0., ${STEPS}.x);
  vec4 blend = mix(gle_rampStop(int(at)), gle_rampStop(int(ceil(at))), fract(at) * ${STEPS}.y);
  return ${hasAlpha ? 'vec4(blend.rgb / max(blend.a, 1e-6), blend.a)' : 'vec4(blend.rgb, 1)'};
}`;

/** NaN is told by its bits, since a driver may compile `isnan` away. An infinite place could not be interpolated. */
const placing = (isCategory: boolean): string => `
in float ${VALUE_ATTRIBUTE}; uniform vec3 ${SCALE};
vec2 gle_rampPlace() {
  if ((floatBitsToUint(${VALUE_ATTRIBUTE}) & 0x7fffffffu) > 0x7f800000u) return vec2(0, 1);
  float place = clamp(clamp(${VALUE_ATTRIBUTE} - ${SCALE}.x, -3e38, 3e38) * ${SCALE}.y + ${SCALE}.z, -1e9, 1e9);
  return vec2(${isCategory ? `mod(place, ${MOST_STOPS}.)` : 'place'}, 0);
}`;

export const mappingChunk = ({ isPerVertex, isCategory, hasAlpha }: MappingOptions): MaterialChunk => ({
  key: ['ramp', isPerVertex, isCategory, hasAlpha].join(),
  vertex: toLines(placing(isCategory) + when(isPerVertex, lookUp(hasAlpha))),
  fragment: toLines(when(!isPerVertex, lookUp(hasAlpha))),
  varyings: {
    gle_mapped: isPerVertex ? ['vec4', 'gle_rampColor(gle_rampPlace())'] : ['vec2', 'gle_rampPlace()'],
  },
  afterBase: `{ vec4 mapped = ${when(!isPerVertex, 'gle_rampColor')}(gle_mapped); texel *= mapped; surface *= mapped; }`,
  usesAlpha: hasAlpha,
});
