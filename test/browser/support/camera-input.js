import { frames, until } from './harness.js';
import { pictureOf } from './pixels.js';

/** The picture once the camera has stopped easing. */
export async function atRest(canvas) {
  await until(async () => {
    const before = canvas.stats.frames;
    await frames(2);
    await canvas.drawn();
    return canvas.stats.frames === before;
  });
  return pictureOf(canvas);
}

export const press = (canvas, key, rest) =>
  canvas.dispatchEvent(new KeyboardEvent('keydown', { key, ...rest }));
