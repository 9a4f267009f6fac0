import { checkPixels } from '../diagnostics/limits.js';
import { Problem } from '../diagnostics/problem.js';
import { copyCanvas } from '../gpu/surface.js';
import type { Display } from './display.js';
import type { FrameSize } from './renderer.js';

/** The scene at another size, in a canvas of its own. The picture on the page is then drawn again at `usualSize`. */
export function snapshot(display: Display, size: FrameSize, usualSize: FrameSize): HTMLCanvasElement {
  const renderer = display.ready(true);
  checkPixels(size.width, size.height, renderer?.device.largestSide);
  if (renderer?.prepare(true)) {
    const { device } = renderer;
    const simulations = renderer.save();
    const copy = document.createElement('canvas');
    display.render(renderer, size);
    copyCanvas(device.canvas, copy, size);
    renderer.offscreen?.restore(simulations);
    display.render(renderer, usualSize);
    if (!device.isLost) return copy;
  }
  throw new Problem('no-webgl', 'there is no WebGL 2 context to draw with.');
}
