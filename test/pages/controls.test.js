// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allDrawn, chromiumOnly, isFirefox, passFrames, SCRIPT, swipe, useSite } from './support.js';

const visit = useSite();

const [WIDTH, HEIGHT] = [400, 200];
/** Pixels for one unit at the distance of the target, with a field of view of 90 degrees from 5 away. */
const UNIT = HEIGHT / 10;

/** Labels on the axes tell where the camera is. */
async function open(camera = 'position="0 0 5"', inside = '', options) {
  const { page, messages } = await visit(
    `${SCRIPT}<body style="margin: 0; height: 3000px">
    <gl-canvas width="${WIDTH}" height="${HEIGHT}" style="display: block">
      <gl-camera controls fov="90" ${camera}></gl-camera><gl-mesh shape="box" shading="unlit"></gl-mesh>${inside}
      <gl-label id="x" position="2 0 0"></gl-label><gl-label id="y" position="0 2 0"></gl-label><gl-label id="z" position="0 0 2"></gl-label>
    </gl-canvas>
    <script>clicks = []; document.addEventListener('click', ({ target }) => clicks.push(target.localName), true)</script>`,
    options,
  );
  await allDrawn(page);
  /** Where an axis's label is once the camera rests, from the middle of the picture with y up. */
  const placeOf = async (axis) => {
    await passFrames(page, 2);
    await allDrawn(page);
    const [x, y] = await page.$eval(`#${axis}`, (label) => {
      const { left, top } = label.getBoundingClientRect();
      return [left, top + scrollY];
    });
    return [x - WIDTH / 2, HEIGHT / 2 - y];
  };
  const expectAt = async (axis, x, y) => {
    const place = await placeOf(axis);
    assert.ok(Math.hypot(place[0] - x, place[1] - y) <= 1, `${axis} is at ${place}, not ${[x, y]}`);
  };
  const drag = async ([x, y], [dx, dy], button = 'left') => {
    await page.mouse.move(x, y);
    await page.mouse.down({ button });
    await page.mouse.move(x + dx, y + dy, { steps: 3 });
    await page.mouse.up({ button });
  };
  return { page, messages, placeOf, expectAt, drag, clicks: () => page.evaluate('clicks') };
}

test('a drag orbits with damping that comes to rest, and is no click', async () => {
  const { page, messages, expectAt, drag, clicks } = await open();
  await expectAt('x', 2 * UNIT, 0);
  await drag([200, 100], [HEIGHT / 2, 0]);
  await expectAt('z', 2 * UNIT, 0);
  const frames = () => page.$eval('gl-canvas', ({ stats }) => stats.frames);
  const atRest = await frames();
  await passFrames(page, 5);
  assert.equal(await frames(), atRest);
  assert.deepEqual(await clicks(), []);
  await drag([20, 20], [2, 0]);
  assert.deepEqual(await clicks(), ['gl-canvas']);

  await page.$eval('gl-camera', (camera) => camera.reset());
  await expectAt('x', 2 * UNIT, 0);
  // Far past the pole, and out of the canvas.
  await drag([50, 20], [0, 2 * HEIGHT]);
  await expectAt('z', 0, -2 * UNIT);
  assert.deepEqual(messages, []);
});

test('the right button pans by the pixel, until there is a new target', async () => {
  const { page, expectAt, drag } = await open('position="0 0 5" projection="orthographic"');
  await drag([200, 100], [30, -20], 'right');
  await expectAt('x', 2 * UNIT + 30, 20);
  await page.$eval('gl-camera', (camera) => (camera.target = '0 0 -5'));
  await expectAt('x', UNIT, 0);
});

test('a framed camera orbits about any up, within its limits', async () => {
  const { expectAt, placeOf, drag } = await open('up="1 0 0" max-yaw="90"');
  const [, reach] = await placeOf('x');
  await drag([390, 100], [-300, 0]);
  await expectAt('x', 0, reach);
  await expectAt('z', -reach, 0);
});

test('the wheel scrolls the page until the canvas is pressed, and again at a limit or after Escape', async () => {
  const { page, expectAt } = await open('position="0 0 5" max-distance="10"');
  const expectScroll = async (deltaY, to) => {
    await page.mouse.wheel({ deltaY });
    await page.waitForFunction(`scrollY === ${to}`);
  };
  await page.mouse.move(20, 20);
  await expectScroll(40, 40);
  await expectAt('x', 2 * UNIT, 0);
  await page.mouse.click(20, 20);
  const zoomed = await page.evaluate('scrollY');
  for (const deltaY of [400, 400]) await page.mouse.wheel({ deltaY });
  await expectAt('x', UNIT, 0);
  await expectScroll(40, zoomed + 40);
  await page.keyboard.press('Escape');
  await expectScroll(-40, zoomed);
  await expectAt('x', UNIT, 0);
});

test('keys orbit, pan, zoom and go home', async () => {
  const { page, expectAt } = await open();
  const { keyboard } = page;
  await keyboard.press('Tab');
  await keyboard.press('+');
  await expectAt('x', 2.4 * UNIT, 0);
  await keyboard.press('-');
  for (let i = 0; i < 9; i++) await keyboard.press('ArrowDown');
  await expectAt('z', 0, 2 * UNIT);
  await keyboard.press('Home');
  await keyboard.down('Shift');
  await keyboard.press('ArrowRight');
  await expectAt('x', 2 * UNIT - HEIGHT / 20, 0);
  assert.equal(await page.evaluate('scrollY'), 0);
});

test('a finger orbits sideways, and two pinch', async () => {
  const { page, expectAt, clicks } = await open(undefined, '', { hasTouch: true });
  await swipe(page, [100, 100, HEIGHT / 2, 0]);
  await expectAt('z', 2 * UNIT, 0);
  await swipe(page, [150, 100, -50, 0], [250, 100, 50, 0]);
  await expectAt('z', 4 * UNIT, 0);
  assert.deepEqual(await clicks(), []);
});

test('a vertical swipe scrolls', chromiumOnly("the driver's touches never scroll"), async () => {
  const { page, expectAt, clicks } = await open(undefined, '', { hasTouch: true });
  await swipe(page, [50, 150, 0, -100]);
  await page.waitForFunction('scrollY > 0');
  await expectAt('x', 2 * UNIT, 0);
  assert.deepEqual(await clicks(), []);
});

test('a label is clicked and selected, and starts no orbit', async () => {
  const label = '<gl-label position="0 3 0" style="font: 20px monospace"><b>some words</b></gl-label>';
  const { page, expectAt, drag, clicks } = await open(undefined, label);
  const { x, y, width, height } = await (await page.$('b')).boundingBox();
  await drag([x + 1, y + height / 2], [width - 2, 0]);
  assert.equal(await page.evaluate('getSelection().toString()'), 'some words');
  assert.deepEqual(await clicks(), ['b']);
  await expectAt('x', 2 * UNIT, 0);
});

test(
  'with reduced motion nothing moves, and what fades in is there',
  chromiumOnly('the driver cannot set media features'),
  async () => {
    const { page } = await visit(
      `${SCRIPT}<gl-canvas><gl-camera auto-rotate position="0 0 5"></gl-camera>
    <gl-label position="0 0 0">A<gl-animate attribute="position" from="0 0 9" duration="99s"></gl-animate></gl-label></gl-canvas>`,
      { prepare: (tab) => tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]) },
    );
    await allDrawn(page);
    await passFrames(page, 5);
    assert.equal(await page.$eval('gl-canvas', ({ time }) => time), 0);
    assert.ok(await page.$eval('gl-label', (label) => label.checkVisibility()));
  },
);

const visitStrict = useSite({
  headers: { 'Content-Security-Policy': "default-src 'self'" },
});

test('200 labels follow a camera under a strict CSP, and cost no layout', async () => {
  const labels = Array.from({ length: 200 }, (_, i) => `<gl-label position="${i / 100} 0 0">${i}</gl-label>`);
  const { page, messages } = await visitStrict(
    `${SCRIPT}<gl-canvas paused><gl-camera position="0 1 5" controls auto-rotate="600"></gl-camera>${labels.join('')}</gl-canvas>`,
  );
  await allDrawn(page);
  const left = () => page.$eval('gl-label:last-child', (label) => label.getBoundingClientRect().left);
  const from = await left();
  // Firefox's driver does not count layouts.
  const layouts = async () => !isFirefox && (await page.metrics()).LayoutCount;
  const before = await layouts();
  await page.$eval('gl-canvas', async (canvas) => {
    for (let i = 0; i < 5; i++) await canvas.step().then(() => new Promise(requestAnimationFrame));
  });
  assert.equal(await layouts(), before);
  assert.ok((await left()) < from - 5);
  assert.deepEqual(messages, []);
});

test('the wheel scrolls again after a press elsewhere, though the middle button never focused the canvas', async () => {
  const { page, drag } = await open();
  await drag([200, 100], [20, 0], 'middle');
  await page.mouse.click(600, 400);
  await page.mouse.move(20, 150);
  await page.mouse.wheel({ deltaY: 40 });
  await page.waitForFunction('scrollY > 0');
});

test('a drag orbits inside a link, and when its first move leaves the canvas', async () => {
  const { page, expectAt, drag } = await open();
  await page.$eval('gl-canvas', (canvas) => {
    const link = Object.assign(document.createElement('a'), { href: '#away' });
    canvas.replaceWith(link);
    link.append(canvas);
  });
  await drag([200, 100], [HEIGHT / 2, 0]);
  await expectAt('z', 2 * UNIT, 0);
  await drag([WIDTH - 3, 100], [HEIGHT / 2, 0]);
  await expectAt('x', -2 * UNIT, 0);
  assert.equal(await page.evaluate('location.hash'), '');
});

test('a label that scrolls keeps the wheel', async () => {
  const { page } = await open(
    undefined,
    '<gl-label><div id="list" style="height: 60px; overflow: auto"><p style="height: 500px">Long</p></div></gl-label>',
  );
  // In Firefox's driver the wheel is where the last move was, whatever was clicked since.
  await page.mouse.move(WIDTH / 2, HEIGHT / 2);
  await page.mouse.click(WIDTH / 2, HEIGHT / 2);
  await page.mouse.wheel({ deltaY: 40 });
  await page.waitForFunction('list.scrollTop > 0');
});

test('labels and keys survive a morph back to the markup', async () => {
  const { page, expectAt } = await open();
  await page.evaluate(
    `x.removeAttribute('slot'); document.querySelector('gl-canvas').removeAttribute('tabindex')`,
  );
  await expectAt('x', 2 * UNIT, 0);
  assert.equal(await page.$eval('gl-canvas', (canvas) => canvas.tabIndex), 0);
});
