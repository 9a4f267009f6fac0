// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { squareGlb } from '../browser/support/gltf-files.js';
import { allDrawn, chromiumOnly, passFrames, screenshot, SCRIPT, useSite } from './support.js';

const visit = useSite({ routes: { '/square.glb': squareGlb() } });

const BOX = '<gl-mesh shape="box" shading="unlit" color="black"></gl-mesh>';
const canvas = (camera, contents = BOX) =>
  `<gl-canvas width="200" height="100" style="display: block"><gl-camera ${camera}></gl-camera>${contents}</gl-canvas>`;

async function open(body, options) {
  const { page, messages } = await visit(`${SCRIPT}<body style="margin: 0">${body}`, {
    width: 300,
    height: 200,
    ...options,
  });
  await allDrawn(page);
  const frames = () => page.$eval('gl-canvas', ({ stats }) => stats.frames);
  /** The target and the distance, once the camera rests. */
  const view = async () => {
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 120)));
    for (let before; before !== (before = await frames());) await passFrames(page, 3);
    const { target, distance } = await page.$eval('gl-camera', (camera) => camera.getView());
    return [...target, distance];
  };
  const hasZoomCode = () =>
    page.waitForFunction(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('close-up')),
    );
  return { page, messages, frames, view, hasZoomCode };
}

function assertNear(found, wanted) {
  assert.ok(Math.hypot(...found.map((value, i) => value - wanted[i])) < 1e-3, `${found} for ${wanted}`);
}

const START = 'controls position="0 0 4.5"';
const pointAt = (page, ...place) =>
  page.$eval('gl-canvas', (canvas, place) => canvas.pick(...place).point, place);

test('a double-click goes halfway to a surface within the limits, and one on the background goes back', async () => {
  const { page, messages, view } = await open(canvas(START));
  const point = await pointAt(page, 110, 42);
  await page.mouse.click(110, 42, { count: 2 });
  await page.waitForFunction(() => document.querySelector('gl-camera').getView().distance < 4);
  assertNear(await view(), [...point, 2]);
  await page.$eval('gl-camera', (camera) => (camera.minDistance = 1.5));
  await page.mouse.click(100, 50, { count: 2 });
  assertNear((await view()).slice(3), [1.5]);

  await page.mouse.click(5, 5, { count: 2 });
  assertNear(await view(), [0, 0, 0, 4.5]);
  await page.evaluate(() => document.addEventListener('dblclick', (event) => event.preventDefault()));
  await page.mouse.click(110, 42, { count: 2 });
  assertNear(await view(), [0, 0, 0, 4.5]);
  assert.deepEqual(messages, []);
});

for (const sendsDblclick of [true, false]) {
  const title = `a double-tap does so once, in one frame with reduced motion, ${sendsDblclick ? 'with' : 'without'} a dblclick`;
  test(title, chromiumOnly('the driver cannot prefer reduced motion'), async () => {
    // With no clicks, Chromium sends no dblclick either.
    const script = sendsDblclick
      ? ''
      : `<script>addEventListener('touchend', (event) => event.preventDefault())</script>`;
    const prepare = (page) =>
      page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    const { page, view, frames, hasZoomCode } = await open(canvas(START) + script, {
      hasTouch: true,
      prepare,
    });
    await page.focus('gl-canvas');
    await hasZoomCode();
    await view();
    const [point, before] = [await pointAt(page, 110, 42), await frames()];
    // The times are given, so that a busy machine cannot part the taps.
    const session = await page.createCDPSession();
    const start = Date.now() / 1000;
    await Promise.all(
      ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].map((type, step) =>
        session.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: step % 2 ? [] : [{ x: 110, y: 42 }],
          timestamp: start + step * 0.05,
        }),
      ),
    );
    await page.waitForFunction(() => document.querySelector('gl-camera').getView().distance < 4);
    assertNear(await view(), [...point, 2]);
    assert.ok((await frames()) - before <= 2);
  });
}

test('fly takes keys only while its canvas has the focus, and an orbit page does not fetch it', async () => {
  const { page, view } = await open(`${canvas(START)}<input>`);
  const isFetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('first-person')),
    );
  assert.equal(await isFetched(), false);
  await page.$eval('gl-camera', (camera) => (camera.controls = 'fly'));
  await allDrawn(page);
  assert.equal(await isFetched(), true);
  await page.type('input', 'w');
  assertNear(await view(), [0, 0, 0, 4.5]);
  await page.focus('gl-canvas');
  await page.keyboard.down('w');
  await page.focus('input');
  assert.ok((await view())[2] < -0.01);
});

test('the first picture of a model is framed as the last is', async () => {
  const watch = `<script>distances = new Set(); addEventListener('gl-frame', ({ target }) =>
    target.getBounds() && distances.add(target.firstChild.getView().distance.toFixed(3)))</script>`;
  const { page } = await open(watch + canvas('margin="0"', '<gl-model src="/square.glb"></gl-model>'));
  await passFrames(page, 5);
  assert.deepEqual(await page.evaluate('[...distances]'), [(1 + 1 / Math.tan(Math.PI / 8)).toFixed(3)]);
});

const hints = (page) =>
  page.$$eval('gl-canvas', (all) =>
    all.map(({ shadowRoot }) => shadowRoot.querySelectorAll('[part=drag-hint]').length),
  );

/** Holds the first canvas's hint at a time, and gives the mean x of the white pixels over the black canvas. */
async function handAt(page, time) {
  await page.$eval(
    'gl-canvas',
    ({ shadowRoot }, time) => {
      const [animation] = shadowRoot.querySelector('[part=drag-hint]').getAnimations();
      animation?.pause();
      if (animation) animation.currentTime = time;
    },
    time,
  );
  const { data, width } = await screenshot(await page.$('gl-canvas'));
  const xs = [];
  for (let i = 0; i < data.length; i += 4) if (data[i] > 200) xs.push((i / 4) % width);
  return xs.length ? xs.reduce((sum, x) => sum + x) / xs.length : undefined;
}

const ON_BLACK = '<style>gl-canvas { background: black }</style>';
const untilHint = (page, index = 0) =>
  page.waitForFunction(
    (index) => {
      const hint = document.querySelectorAll('gl-canvas')[index].shadowRoot.querySelector('[part=drag-hint]');
      return hint && (hint.getAnimations()[0].pause(), true);
    },
    {},
    index,
  );

test('a hint sways over a picture that is on screen, with no frames, until the first press', async () => {
  const gap = '<div style="height: 900px"></div>';
  const { page, frames, messages } = await open(
    ON_BLACK + canvas(START) + canvas('') + gap + canvas(START) + gap + canvas(START),
    { showsHint: true },
  );
  await untilHint(page);
  assert.deepEqual(await hints(page), [1, 0, 0, 0]);
  const before = await frames();
  const sway = (await handAt(page, 2100)) - (await handAt(page, 1300));
  assert.ok(sway > 20, `it moves by ${sway}`);
  assert.equal(await frames(), before);
  const under = await page.$eval('gl-canvas', ({ shadowRoot }) => [
    shadowRoot.elementFromPoint(90, 50).localName,
    shadowRoot.querySelector('svg').ariaHidden,
  ]);
  assert.deepEqual(under, ['canvas', 'true']);
  await page.addStyleTag({ content: '::part(drag-hint) { display: none }' });
  assert.equal(await handAt(page, 2100), undefined);

  await page.evaluate('scrollTo(0, 1100)');
  await untilHint(page, 2);
  await page.mouse.click(20, 20);
  await page.evaluate('scrollTo(0, 2100)');
  await passFrames(page, 4);
  assert.deepEqual(await hints(page), [0, 0, 0, 0]);
  assert.deepEqual(messages, []);
});

test(
  'the hint holds still with reduced motion, passes a strict CSP, and is not printed',
  chromiumOnly('the driver cannot prefer reduced motion'),
  async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; require-trusted-types-for 'script'">`;
    const prepare = (page) =>
      page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    const body = `<gl-canvas width="200" height="100" background="black"><gl-camera ${START}></gl-camera></gl-canvas>`;
    const { page, messages } = await visit(policy + SCRIPT + body, { showsHint: true, prepare });
    await untilHint(page);
    const place = await handAt(page, 1300);
    assert.ok(Math.abs(place - 100) < 5, `it is at ${place}`);
    assert.equal(await handAt(page, 2100), place);
    await page.pdf();
    assert.deepEqual(await hints(page), [0]);
    assert.deepEqual(messages, []);
  },
);
