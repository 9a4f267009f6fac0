// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paint, shader, square } from '../browser/support/markup.js';
import { allDrawn, chromiumOnly, colorOf, passFrames, SCRIPT, swipe, useSite } from './support.js';

const visit = useSite();

const SCROLLS = chromiumOnly("the driver's touches never scroll");
const CAPTURES = 'onpointerdown="this.setPointerCapture(event.pointerId)"';
const I_MOUSE = shader({
  fragment: 'void mainImage(out vec4 color, vec2 at) { color = vec4(iMouse.xy / 255., 0, 1); }',
});
const U_MOUSE = paint('vec4(u_mouse / 255., 0, 1)', 'uniform vec2 u_mouse;');

/** A canvas of 250 × 250 in the corner of a page that scrolls both ways. */
async function open(contents, style = '') {
  const { page } = await visit(
    `${SCRIPT}<body style="margin: 0; width: 3000px; height: 3000px">
    <gl-canvas width="250" height="250" style="position: fixed; ${style}">${contents}</gl-canvas>
    <script>heard = []; for (const type of ['pointerup', 'pointercancel', 'click'])
      addEventListener(type, (event) => event.target.id && heard.push([type, event.clientX, event.clientY].join(' ')))</script>`,
    { hasTouch: true },
  );
  await allDrawn(page);
  // The compositor learns with a frame where touches are listened for.
  await passFrames(page, 3);
  const settled = async (expression) => (await passFrames(page, 3), page.evaluate(expression));
  const color = async () => (await passFrames(page, 3), colorOf(page));
  return { page, settled, color };
}

for (const [how, contents] of [
  ['that captures the pointer', square(`id="mesh" scale="2" ${CAPTURES}`)],
  [
    'in a group that captures it',
    `<gl-group id="group" ${CAPTURES}>${square('id="mesh" scale="2"')}</gl-group>`,
  ],
  ['with touch-action: none', square('id="mesh" scale="2" style="touch-action: none"')],
]) {
  test(`a finger drags a mesh ${how} all the way, in any direction, and a tap still clicks it`, async () => {
    const { page, settled } = await open(contents);
    await swipe(page, [200, 200, -150, 0]);
    await swipe(page, [200, 200, 0, -150]);
    assert.deepEqual(
      await settled(`[scrollX, scrollY, ...heard.splice(0).filter((each) => each[0] === 'p')]`),
      [0, 0, 'pointerup 50 200', 'pointerup 200 50'],
    );
    await page.touchscreen.tap(100, 100);
    await page.waitForFunction(`heard.includes('click 100 100')`);
  });
}

test('a finger that starts sideways drags iMouse all the way, and the page stays', async () => {
  const { page, settled, color } = await open(I_MOUSE);
  await swipe(page, [200, 200, -150, -50]);
  assert.deepEqual([await color(), await settled('scrollX + scrollY')], [[50, 100, 0], 0]);
});

test('with touch-action: none on the canvas, it drags iMouse upwards too', async () => {
  const { page, settled, color } = await open(I_MOUSE, 'touch-action: none');
  await swipe(page, [200, 200, 0, -150]);
  assert.deepEqual([await color(), await settled('scrollY')], [[200, 200, 0], 0]);
});

for (const [what, contents, way, style] of [
  ['a mesh that nobody drags', square('scale="2"'), 'X'],
  ['the room beside a mesh that is dragged', square(`scale=".2" ${CAPTURES}`), 'Y'],
  ['a shader that reads iMouse', I_MOUSE, 'Y'],
  ['a shader that reads u_mouse', U_MOUSE, 'X'],
  ['a background shader', I_MOUSE, 'X', 'z-index: -1'],
]) {
  test(`a swipe over ${what} scrolls the page along ${way}`, SCROLLS, async () => {
    const { page } = await open(contents, style);
    await swipe(page, way === 'X' ? [200, 200, -150, 0] : [200, 200, 0, -150]);
    await page.waitForFunction(`scroll${way} > 50`);
  });
}

test('u_mouse stays with a finger that scrolls the page', async () => {
  const { page, color } = await open(U_MOUSE, 'z-index: -1');
  await swipe(page, [200, 200, 0, -150]);
  assert.deepEqual(await color(), [200, 200, 0]);
});
