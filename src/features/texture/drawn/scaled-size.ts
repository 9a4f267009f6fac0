import type { Frame } from '../../../kernel/frame/frame.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';
import type { SceneNode } from '../../../kernel/graph/node.js';

/** The size of a texture or of an author's effect, given the canvas's. */
export function scaledSize({ layer }: Frame, { width, height, pixelRatio }: FrameSize): FrameSize {
  const node: SceneNode & { type?: string; scale?: number } = layer.node;
  const scale = (node.reworksPicture && node.type ? undefined : node.scale) ?? 1;
  return {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
    pixelRatio: pixelRatio * scale,
  };
}
