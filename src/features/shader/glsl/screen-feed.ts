import type { VertexFeed } from '../../../glsl/program-types.js';

/** A quad over the whole target, as a strip of four vertices with no buffer. It stands for a white mesh at the origin. */
export const SCREEN_FEED: VertexFeed = {
  key: 'screen',
  values: {
    model: '1',
    'model-view': 'gle_uView',
    'model-view-projection': 'gle_uViewProjection',
    'inverse-model': '1',
    'inverse-model-view': 'inverse(gle_uView)',
    'inverse-model-view-projection': 'inverse(gle_uViewProjection)',
    'normal-matrix': 'mat3(gle_uView)',
    'world-normal-matrix': '1',
    color: '1',
    opacity: '1',
    emissive: '0',
    metalness: '0',
    roughness: '0',
    'point-size': '0',
  },
  attributes: {
    position: 'vec4(2. * gle_corner - 1., 0, 1)',
    normal: 'vec4(0, 0, 1, 1)',
    uv: 'vec4(gle_corner, 0, 1)',
  },
  glsl: 'uniform mat4 gle_uView, gle_uViewProjection;',
  start: () => 'vec2 gle_corner = vec2(gl_VertexID < 2, gl_VertexID & 1);',
};
