import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkPixels } from '../../diagnostics/pixel-limit.js';
import { copyCanvas, resize } from '../../gpu/context-pool.js';
import type { Display } from '../../kernel/canvas/display.js';
import type { FrameSize } from '../../kernel/frame/renderer.js';

/** Fills a canvas of the size given with another's picture, cropped evenly where their proportions differ. */
function cover(from: HTMLCanvasElement, to: HTMLCanvasElement, { width, height }: FrameSize): void {
  const scale = Math.max(width / from.width, height / from.height);
  const [across, down] = [from.width * scale, from.height * scale];
  resize(to, width, height);
  const context = to.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(from, (width - across) / 2, (height - down) / 2, across, down);
}

/** The scene at another size, in a canvas of its own. The picture on the page is then drawn again at `usualSize`. */
export function snapshot(display: Display, size: FrameSize, usualSize: FrameSize): HTMLCanvasElement {
  const renderer = display.ready(true);
  checkPixels(size.width, size.height, renderer?.device.largestSide);
  if (renderer?.prepare(true)) {
    const { device } = renderer;
    const simulations = renderer.save();
    const copy = document.createElement('canvas');
    // A simulation's per-texel state means nothing at another size, so draw it at the usual size and scale the result.
    const isScaled = renderer.offscreen?.isTiedTo(usualSize, size);
    display.render(renderer, isScaled ? usualSize : size);
    (isScaled ? cover : copyCanvas)(device.canvas, copy, size);
    renderer.offscreen?.restore(simulations);
    display.render(renderer, usualSize);
    if (!device.isLost) return copy;
  }
  throw new Diagnostic('no-webgl', 'there is no WebGL 2 context to draw with.');
}
