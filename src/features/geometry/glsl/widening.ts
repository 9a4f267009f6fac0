import { toLines } from '../../../values/shader-source.js';
import { when, type MaterialChunk, type ProgramOptions } from '../../material/index.js';

/** Clips a segment to the near plane, then offsets this corner in screen space. A line's width is its point size. */
export const widening = ({ hasOffsets, shape }: ProgramOptions): MaterialChunk => ({
  key: 'wide',
  vertex: toLines('in vec4 gle_aOtherEnd; in vec2 gle_aCorner; uniform float gle_pointSize;'),
  beforeVaryings: `vec4 gle_otherEnd = gle_aOtherEnd${when(hasOffsets, ' + vec4(gle_aOffset, 0)')};`,
  afterPosition: `vec4 gle_far = ${when(shape !== 'screen', 'gle_modelViewProjection * ')}gle_otherEnd, gle_near = gl_Position;
float gle_here = gle_near.z + gle_near.w, gle_there = gle_far.z + gle_far.w;
if (gle_here < 0. != gle_there < 0.) {
  vec4 gle_cut = mix(gle_near, gle_far, gle_here / (gle_here - gle_there));
  if (gle_here < 0.) gl_Position = gle_near = vec4(gle_cut.xy, -gle_cut.w, gle_cut.w); else gle_far = gle_cut;
}
vec2 gle_way = (gle_far.xy / gle_far.w - gle_near.xy / gle_near.w) * gle_resolution;
gle_way = gle_way == vec2(0) ? vec2(gl_VertexID % 10 < 5 ? 1 : -1, 0) : normalize(gle_way);
gl_Position.xy += mat2(gle_way, -gle_way.y, gle_way.x) * gle_aCorner * gle_pointSize / gle_resolution * gle_near.w;`,
});
