import type { Frame } from '../../kernel/frame/frame.js';
import type { FrameSize, Renderer } from '../../kernel/frame/renderer.js';

/** Whether a canvas's change of size would resize a texture with feedback, or any picture that such a texture reads. */
export function resizesSimulation(renderer: Renderer, from: FrameSize, to: FrameSize): boolean {
  const { offscreen, scene } = renderer;
  if (!offscreen?.isSimulating) return false;
  const frames = new Set<Frame>(
    scene.layers.flatMap(({ node }) => [...(renderer.frameOf(node).sampledLate ?? [])]),
  );
  for (const frame of frames) {
    const [before, after] = [from, to].map((size) => offscreen.sizeOf(frame, size));
    if (before.width !== after.width || before.height !== after.height) return true;
    for (const source of frame.sampled) frames.add(source);
    if (frame.before) frames.add(frame.before);
  }
  return false;
}
