// The entry point of the `TEXTURES` chunk.

import type { ProgramPart } from '../../material/index.js';
import { textureChunks } from './glsl/maps.js';
import { sample } from './sample.js';
import { bindTextures } from './texture-bindings.js';
import { bindTransform, textureFacts } from './texture-uniforms.js';

export { takeMainSlot } from './texture-bindings.js';

const textures: ProgramPart = {
  chunksFor: textureChunks,

  bindTextures,
  bindUniform(uniform, context) {
    const { uniforms } = context.material;
    // The page's own value for a texture's size comes first.
    if (uniforms.has(uniform.name) || uniforms.has(`${uniform.name}[0]`)) return undefined;
    const read = textureFacts(uniform, context);
    return read ? { uniform, read } : bindTransform(uniform, context);
  },
};

export default { programs: { textures }, sampling: { textures: sample } };
