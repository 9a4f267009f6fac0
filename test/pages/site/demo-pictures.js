import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { matchingShare } from '../../browser/support/pixels.js';
import { pixelAt } from '../support.js';

/** A canvas's own pixels after so many steps of its clock, without the text that may lie over it. */
export async function pictureOf(canvas, steps = 0) {
  const url = await canvas.evaluate(async (element, steps) => {
    element.scrollIntoView();
    await element.drawn();
    for (let step = 0; step < steps; step++) await element.step();
    return element.shadowRoot.querySelector('canvas').toDataURL();
  }, steps);
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
}

/** Blank is nearly all one colour. `least` is the share that must differ from it. */
export function assertNotBlank(picture, label, least = 0.02) {
  const corner = Buffer.from(pixelAt(picture, 0, 0));
  const blank = { ...picture, data: Buffer.alloc(picture.data.length, corner) };
  assert.ok(matchingShare(picture, blank, 24) < 1 - least, `"${label}" is blank`);
}
