// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paint, shader } from '../browser/support/markup.js';
import { allDrawn, chromiumOnly, colorOf, passFrames, SCRIPT, useSite } from './support.js';

const visit = useSite();

/** A canvas of 100 × 100 whose picture has its bottom left corner at (50, 150). */
async function open(contents, rest = '', options = {}) {
  const { page } = await visit(
    `${SCRIPT}<gl-canvas width="100" height="100" style="position: fixed; left: 40px; top: 40px; padding: 10px">${contents}</gl-canvas>${rest}`,
    options,
  );
  await allDrawn(page);
  return page;
}

const moveTo = (page, x, y) => page.mouse.move(50 + x, 150 - y);

async function settledColor(page) {
  await passFrames(page, 3);
  return colorOf(page);
}

test('u_mouse is in drawn pixels from the bottom left, under other content too, and stays when the pointer leaves', async () => {
  const cover = '<div style="position: fixed; inset: 0"></div>';
  const page = await open(paint('vec4(u_mouse / 255., 0., 1.)', 'uniform vec2 u_mouse;'), cover, {
    pixelRatio: 2,
  });
  await moveTo(page, 30, 80);
  assert.deepEqual(await settledColor(page), [60, 160, 0]);
  const frames = () => page.$eval('gl-canvas', ({ stats }) => stats.frames);
  const before = await frames();
  await moveTo(page, 300, 80);
  await passFrames(page, 3);
  assert.deepEqual([await frames(), await colorOf(page)], [before, [60, 160, 0]]);
});

test('mouse runs from 0 to 1', async () => {
  const page = await open(paint('vec4(mouse, 0., 1.)', 'uniform vec2 mouse;'));
  await moveTo(page, 20, 80);
  assert.deepEqual(await settledColor(page), [51, 204, 0]);
});

test(
  "iMouse has Shadertoy's signs, from a press that no move came before",
  chromiumOnly('the driver cannot press where it has not moved'),
  async () => {
    // Each quarter of the width shows one component, with 128 for zero.
    const fragment =
      'void mainImage(out vec4 color, vec2 at) { color = vec4((iMouse[int(at.x) / 25] + 128.) / 255.); }';
    const page = await open(shader({ fragment }));
    await page.$eval('gl-canvas', (canvas) => {
      const copy = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
      const note = () => {
        copy.drawImage(canvas.shadowRoot.querySelector('canvas'), 0, 0);
        window.seen.push([10, 35, 60, 85].map((x) => copy.getImageData(x, 0, 1, 1).data[0] - 128));
      };
      window.seen = [];
      canvas.addEventListener('gl-frame', note);
    });
    const session = await page.createCDPSession();
    const framesAfter = async (type, x, y, button = 'left') => {
      await page.evaluate('seen = []');
      await session.send('Input.dispatchMouseEvent', { type, x: 50 + x, y: 150 - y, button, clickCount: 1 });
      await passFrames(page, 4);
      return page.evaluate('seen');
    };
    // 29 / 100 * 100 falls just short of 29.
    assert.deepEqual(await framesAfter('mousePressed', 29, 57), [
      [29, 57, 29, 57],
      [29, 57, 29, -57],
    ]);
    assert.deepEqual(await framesAfter('mouseMoved', 70, 20), [[70, 20, 29, -57]]);
    assert.deepEqual(await framesAfter('mouseReleased', 70, 20), [[70, 20, -29, -57]]);
    assert.deepEqual(await framesAfter('mouseMoved', 5, 5, 'none'), [[70, 20, -29, -57]]);
  },
);

test('scroll runs from 0 to 1 down the page', async () => {
  const page = await open(
    paint('vec4(u_scroll, 0., 0., 1.)', 'uniform float u_scroll;'),
    '<body style="margin: 0; height: 1600px">',
  );
  assert.deepEqual(await settledColor(page), [0, 0, 0]);
  await page.mouse.wheel({ deltaY: 400 });
  await page.waitForFunction('scrollY === 400');
  assert.deepEqual(await settledColor(page), [102, 0, 0]);
});
