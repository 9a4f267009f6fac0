// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shader } from '../browser/support/markup.js';
import { allDrawn, colorOf, passFrames, SCRIPT, useSite } from './support.js';

const visit = useSite();

const KEYS = '<gl-texture name="iChannel0" src="keyboard"></gl-texture>';
const row = (index) => `texelFetch(iChannel0, ivec2(40, ${index}), 0).x`;
const toy = (color, inside = KEYS) =>
  shader({ fragment: `void mainImage(out vec4 o, vec2 p) { o = vec4(${color}, 1); }`, inside });

async function open(contents) {
  const { page, messages } = await visit(
    `${SCRIPT}<gl-canvas width="50" height="50" aria-label="A game" style="position: fixed; top: 0; left: 0">${contents}</gl-canvas>
    <input style="position: fixed; right: 0"><div style="height: 500vh"></div>`,
  );
  await allDrawn(page);
  await page.evaluate(() =>
    addEventListener('keydown', (event) => setTimeout(() => (window.wasTaken = event.defaultPrevented))),
  );
  const color = async () => (await passFrames(page, 4), colorOf(page));
  return { page, messages, color };
}

test('keys are down and toggled on a resting page, and are taken only by a canvas with the focus', async () => {
  const { page, messages, color } = await open(toy(`${row(0)}, ${row(1)}, ${row(2)}`));
  const wasTaken = () => page.evaluate(() => window.wasTaken);
  await page.keyboard.down('ArrowDown');
  assert.deepEqual([await color(), await wasTaken()], [[255, 0, 255], false]);
  await page.keyboard.up('ArrowDown');
  assert.deepEqual(await color(), [0, 0, 255]);

  await page.focus('input');
  await page.keyboard.down('ArrowDown');
  assert.deepEqual([await color(), await wasTaken()], [[0, 0, 255], false]);
  await page.keyboard.up('ArrowDown');

  await page.mouse.click(20, 20);
  // The second is the key repeating.
  for (let i = 0; i < 2; i++) await page.keyboard.down('ArrowDown');
  assert.deepEqual([await color(), await wasTaken()], [[255, 0, 0], true]);
  await page.keyboard.press('Tab');
  assert.deepEqual(await color(), [0, 0, 0], 'the key comes up with the focus');
  assert.equal(await page.evaluate(() => document.activeElement.localName), 'input');

  const frames = () => page.$eval('gl-canvas', ({ stats }) => stats.frames);
  const before = await frames();
  await passFrames(page, 5);
  assert.equal(await frames(), before);
  await page.$eval('gl-texture', (texture) => texture.remove());
  await allDrawn(page);
  assert.equal(await page.$eval('gl-canvas', (canvas) => canvas.hasAttribute('tabindex')), false);
  assert.deepEqual(messages, []);
});

test('a buffer sees each press in exactly one frame, however short or long', async () => {
  const before = '<gl-texture name="iChannel1" src="#count"></gl-texture>';
  const count = 'texelFetch(iChannel1, ivec2(0), 0).x';
  const { page, color } = await open(
    `<gl-texture id="count" name="count">${toy(`vec3(${count} + ${row(1)})`, KEYS + before)}</gl-texture>
    ${toy(`${count} / 255., 0, ${row(2)}`, KEYS + before)}`,
  );
  await page.focus('gl-canvas');
  for (const frames of [0, 6, 0]) {
    await page.keyboard.down('ArrowDown');
    if (frames) await passFrames(page, frames);
    await page.keyboard.up('ArrowDown');
    await passFrames(page, 2);
  }
  assert.deepEqual(await color(), [3, 0, 255]);
  await page.$eval('gl-canvas', (canvas) => (canvas.paused = true));
  await page.keyboard.press('ArrowDown');
  await passFrames(page, 3);
  for (let step = 0; step < 2; step++) await page.$eval('gl-canvas', (canvas) => canvas.step());
  assert.deepEqual(await color(), [4, 0, 0], 'between steps');
});
