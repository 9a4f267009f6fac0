import { outline } from '../../../glsl/outline.js';
import type { MaterialChunk, ProgramPart } from '../../material/index.js';

const SURFACE_POSITION: MaterialChunk = {
  key: 'sandbox',
  varyings: { surfacePosition: ['vec2', '(gle_aUv - .5) * vec2(gle_resolution.x / gle_resolution.y, 1)'] },
};

/** GLSL Sandbox's surface, which is centred and one unit high. */
export const SANDBOX: ProgramPart = {
  chunksFor: ({ material: { code } }) =>
    code?.fragment && !code.vertex && outline(code.fragment).globals.has('surfacePosition')
      ? [SURFACE_POSITION]
      : [],

  bindUniform: (uniform, { frame }) =>
    uniform.name === 'surfaceSize' && uniform.type.name === 'vec2'
      ? { uniform, read: () => [frame.width / frame.height, 1] }
      : undefined,
};
