import type { Dependencies } from '../../kernel/element/dependencies.js';
import { Chunk } from '../../support/chunk.js';
import type { ShaderSource } from '../../values/shader-source.js';
import { TEXTURES } from '../texture/chunks.js';

export const SHADERS = new Chunk('shaders', () => import('./shaders.js'), TEXTURES);

/** The lines of a GLSL file, once it has loaded. The request runs in parallel with that for the `SHADERS` chunk. */
export function loadGlsl(url: string, deps: Dependencies): ShaderSource | undefined {
  return deps.load(`glsl ${url}`, async (signal) => {
    const request = fetch(url, { signal });
    const [{ receiveGlsl }] = await Promise.all([SHADERS.load(), Promise.allSettled([request])]);
    return receiveGlsl(url, request);
  });
}
