// The examples on a phone, where a canvas has a quarter of its usual area and fingers also scroll the page.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { countPixels } from '../../browser/support/pixels.js';
import { pictureOf } from './demo-pictures.js';
import { PHONE, seedRandom, useDemoSite } from './demo-site.js';

describe('the examples on a phone', () => {
  const open = useDemoSite();

  it('the galaxy is as bright as on a desktop', async () => {
    async function exposure(size) {
      const { page } = await open('example-point-cloud.html', { ...size, prepare: seedRandom });
      const picture = await pictureOf(await page.$('gl-canvas'));
      await page.close();
      const share = (least) =>
        countPixels(picture, (...color) => Math.min(...color) >= least) / (picture.width * picture.height);
      return { white: share(250), lit: share(40) };
    }
    const desktop = await exposure({ width: 1400, height: 800 });
    assert.ok(desktop.lit > 0.03, `only ${desktop.lit} of the picture is lit`);
    for (const pixelRatio of [1, 3]) {
      const { white, lit } = await exposure({ ...PHONE, pixelRatio });
      assert.ok(white < desktop.white + 0.002, `${white} is white at ${pixelRatio}x, not ${desktop.white}`);
      assert.ok(
        Math.abs(lit / desktop.lit - 1) < 0.25,
        `${lit} is lit at ${pixelRatio}x, not ${desktop.lit}`,
      );
    }
  });

  it('each label of the material gallery lies on its own ball, all the way round', async () => {
    const { page } = await open('example-materials.html', PHONE);
    const labels = await page.$eval('gl-canvas', async (canvas) => {
      const found = [];
      for (let time = 0; time < 7.5; time += 1.5) {
        canvas.time = time;
        await canvas.drawn();
        const origin = canvas.getBoundingClientRect();
        for (const label of canvas.querySelectorAll('gl-label:not([occluded])')) {
          const { x, y, width, height } = label.getBoundingClientRect();
          const under = canvas.pick(x + width / 2 - origin.x, y + height / 2 - origin.y)?.element.id;
          found.push({ time, own: label.htmlFor, under });
        }
      }
      return found;
    });
    assert.ok(labels.length >= 30, `only ${labels.length} labels show`);
    assert.deepEqual(
      labels.filter(({ own, under }) => own !== under),
      [],
    );
  });

  it('held sideways, a swipe up over reaction–diffusion scrolls the page', async () => {
    const { page } = await open('example-reaction-diffusion.html', { width: 800, height: 360 });
    await pictureOf(await page.$('gl-canvas'));
    const before = await page.evaluate('scrollY');
    const session = await page.createCDPSession();
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    await page.touchscreen.touchStart(400, 300);
    for (let y = 280; y >= 100; y -= 20) await page.touchscreen.touchMove(400, y);
    await page.touchscreen.touchEnd();
    await page.waitForFunction((before) => scrollY > before + 100, { timeout: 10_000 }, before);
  });
});
