import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { ShaderSource } from '../../values/shader-source.js';

export const GLSL_FILES = new Chunk('shader files', () => import('./receive-glsl.js'));

/** The lines of a GLSL file, once it has loaded. The request runs in parallel with those for the code that reads it. */
export function loadGlsl(url: string, deps: Dependencies): ShaderSource | undefined {
  return deps.load(`glsl ${url}`, async (signal) => {
    const request = fetch(url, { signal });
    const [{ receiveGlsl }] = await Promise.all([GLSL_FILES.load(), Promise.allSettled([request])]);
    return receiveGlsl(url, request);
  });
}
