import { FILTER_PREFIX, type FragmentFilter } from '../../../../../glsl/program-types.js';
import { toLines } from '../../../../../values/shader-source.js';
import { PER_MESH } from '../../../glsl/per-mesh.js';

// Keeps the fragments whose depth lies between two peeled layers. Distances from a layer are measured in tolerances:
// a fragment within one tolerance of a layer is a part of it.

export const FRONT_LAYER = `${FILTER_PREFIX}Front`;
export const BACK_LAYER = `${FILTER_PREFIX}Back`;
/** x, y: whether there is a front and a back layer. z, w: the range of distances from the back layer to keep. */
export const SLICE = `${FILTER_PREFIX}Slice`;
/** x, y: the slope-scaled and the constant depth tolerance. z, w: two terms of the depth that a wide line spans. */
export const TOLERANCE = `${FILTER_PREFIX}Tolerance`;

// Depth is passed in a varying, which is read at the pixel's centre. With multisampling, gl_FragCoord.z may not be.
const SLICING = {
  vertex: 'out vec3 gle_vDepthAndWidth;',
  afterVertex: `gle_vDepthAndWidth = vec3(gl_Position.zw, ${PER_MESH['point-size']});`,
  fragment: `in vec3 gle_vDepthAndWidth;
uniform sampler2D ${FRONT_LAYER}, ${BACK_LAYER};
uniform vec4 ${SLICE}, ${TOLERANCE};`,
  // Discard early only if the neighbouring fragments do too, since they need this one for their derivatives.
  beforeFragment: `float gle_ndcDepth = gle_vDepthAndWidth.x / gle_vDepthAndWidth.y, gle_layerDepth = gle_ndcDepth * .5 + .5;
float gle_tolerance = ${TOLERANCE}.x * fwidth(gle_layerDepth) + ${TOLERANCE}.y + gle_vDepthAndWidth.z * abs(${TOLERANCE}.z - gle_ndcDepth * ${TOLERANCE}.w);
ivec2 gle_here = ivec2(gl_FragCoord.xy);
vec2 gle_layers = vec2(texelFetch(${FRONT_LAYER}, gle_here, 0).r, texelFetch(${BACK_LAYER}, gle_here, 0).r);
vec2 gle_behind = mix(vec2(2, 0), (min(gle_layerDepth, 1.) - gle_layers) / gle_tolerance, bvec2(${SLICE}.xy));
float gle_isKept = float(gle_behind.x > 1. && gle_behind.y > ${SLICE}.z && gle_behind.y <= ${SLICE}.w);
if (gle_isKept + fwidth(gle_isKept) == 0.) discard;`,
};

export const SLICE_FILTER: FragmentFilter = {
  ...SLICING,
  key: 'slice',
  afterFragment: 'if (gle_isKept == 0.) discard;',
};

export const PEEL_FILTER: FragmentFilter = {
  ...SLICING,
  key: 'peel',
  afterFragment: `${SLICE_FILTER.afterFragment} gl_FragDepth = gle_layerDepth;`,
  // Peeling skips an author's fragment shader, which may be costly. At worst that finds a harmless extra layer.
  standIn: toLines('void main() { gl_FragColor = vec4(.5); }'),
};
