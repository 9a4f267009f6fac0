// The entry point of the `DRAWN_TEXTURES` chunk.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import type { Chunk } from '../../../kernel/chunk.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { Readiness } from '../../../kernel/graph/node.js';
import { OUTPUTS } from '../outputs/chunks.js';
import type { TextureNode } from '../texture-node.js';
import { HAND_FILTERS } from '../sampling/hand-filters.js';
import { OffscreenFrames } from './offscreen.js';

/**
 * Loads what else a texture needs that is drawn, or reads an output. Returns whether that has arrived.
 * `cameras` is handed in because that chunk imports the meshes, which import this one.
 */
export function loadFor(node: TextureNode, deps: Dependencies, cameras: Chunk<unknown>): boolean {
  const { type, format, output, children, src } = node;
  if (output && src && !src.startsWith('#'))
    deps.problems.push(
      new Diagnostic('invalid-value', `output="${output}": expected the #id of a drawn texture as src.`),
    );
  const isPlain = type === '2d' && !isInteger(format) && !output;
  const hasOutputs = isPlain || deps.chunk(OUTPUTS, Readiness.Blocking);
  const hasCameras = type !== 'cube' || !children.length || deps.chunk(cameras, Readiness.Blocking);
  return !!hasOutputs && !!hasCameras;
}

export default { programs: { 'hand filters': HAND_FILTERS }, offscreen: { textures: OffscreenFrames } };
