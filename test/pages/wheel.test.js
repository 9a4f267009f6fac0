// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allDrawn, SCRIPT, useSite } from './support.js';

const visit = useSite();

test('the wheel goes back to the page when the pointer leaves the canvas, and not when it leaves a mesh', async () => {
  const { page } = await visit(`${SCRIPT}<body style="margin: 0; height: 3000px">
    <gl-canvas width="400" height="200"><gl-camera controls></gl-camera><gl-mesh shape="box"></gl-mesh></gl-canvas>
    <script>
      taken = [];
      addEventListener('wheel', (event) => taken.push(event.defaultPrevented));
      for (const type of ['pointerenter', 'pointerleave'])
        document.querySelector('gl-mesh').addEventListener(type, () => (window.last = type));
    </script>`);
  await allDrawn(page);
  const isTaken = async () => {
    await page.mouse.wheel({ deltaY: 40 });
    await page.waitForFunction('taken.length');
    return page.evaluate('taken.splice(0)[0]');
  };
  await page.mouse.click(200, 100);
  await page.waitForFunction('window.last === "pointerenter"');
  await page.mouse.move(10, 100);
  await page.waitForFunction('last === "pointerleave"');
  assert.equal(await isTaken(), true);
  await page.mouse.move(600, 100);
  await page.mouse.move(10, 100);
  assert.equal(await isTaken(), false);
  await page.waitForFunction('scrollY > 0');
});
