// The entry point of the `SHADERS` chunk.

import type { Dependencies } from '../../kernel/element/dependencies.js';
import { toLines, type ShaderSource } from '../../values/shader-source.js';
import { readText, receiveFile } from '../files/files.js';
import { AUTHORING } from './authoring.js';
import type { GlShader } from './gl-shader.js';
import { ShaderCode } from './shader-code.js';
import { ShaderText } from './shader-text.js';

export { trackPointer, trackScroll } from './page-inputs.js';

export async function receiveGlsl(url: string, request: Promise<Response>): Promise<ShaderSource> {
  return toLines(await readText(await receiveFile(url, request)), url);
}

/** Gives a shader's node its code, once both stages and their includes have loaded. */
export function readShader(element: GlShader, deps: Dependencies): void {
  const { node } = element;
  const reader = new ShaderText(element, deps);
  const vertex = deps.attempt(() => reader.stage('vertex', node.vertex, node.vertexSrc));
  const fragment = deps.attempt(() => reader.stage('fragment', node.fragment, node.fragmentSrc));
  if (vertex === undefined || fragment === undefined) return node.setCode(node.code, false);
  if (!vertex && !fragment) return node.setCode(undefined, true);
  const code = ShaderCode.of(vertex ?? undefined, fragment ?? undefined);
  code.authoring = AUTHORING;
  node.setCode(code, false);
}
