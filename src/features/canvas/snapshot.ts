import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkPixels } from '../../diagnostics/pixel-limit.js';
import type { Display } from '../../kernel/canvas/display.js';
import type { FrameSize } from '../../kernel/frame/renderer.js';

/** A canvas of the size given that is filled with another's picture, cropped evenly where their proportions differ. */
function cover(from: HTMLCanvasElement, { width, height }: FrameSize): HTMLCanvasElement {
  if (from.width === width && from.height === height) return from;
  const scale = Math.max(width / from.width, height / from.height);
  const [across, down] = [from.width * scale, from.height * scale];
  const to = Object.assign(document.createElement('canvas'), { width, height });
  const context = to.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(from, (width - across) / 2, (height - down) / 2, across, down);
  return to;
}

/** The scene at another size, in a canvas of its own. The picture on the page is then drawn again at `usualSize`. */
export function snapshot(display: Display, size: FrameSize, usualSize: FrameSize): HTMLCanvasElement {
  const renderer = display.ready(true);
  checkPixels(size.width, size.height, renderer?.device.largestSide);
  if (renderer?.prepare(true)) {
    const { device } = renderer;
    const simulations = renderer.save();
    // A simulation's per-texel state means nothing at another size, so draw it at the usual size and scale the result.
    const isScaled = renderer.offscreen?.isTiedTo(usualSize, size);
    display.render(renderer, isScaled ? usualSize : size);
    const copy = cover(display.lease.copyTo(), size);
    renderer.offscreen?.restore(simulations);
    display.render(renderer, usualSize);
    if (!device.isLost) return copy;
  }
  throw new Diagnostic('no-webgl', 'there is no WebGL 2 context to draw with.');
}
