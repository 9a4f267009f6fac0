// The examples that each do a whole job: a shop's page, a landing page and a cut-away.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { exampleNamed } from '../../../demo/pages/content.js';
import { root } from '../../../scripts/run.js';
import { matchingShare } from '../../browser/support/pixels.js';
import { passFrames } from '../support.js';
import { pictureOf } from './demo-pictures.js';
import { PHONE, useDemoSite } from './demo-site.js';

const differ = (before, after) => matchingShare(before, after, 8) < 0.999;

describe('the examples of whole jobs', () => {
  const open = useDemoSite();

  it('writes the product page in 25 lines of markup and 15 of script', () => {
    const [, markup, script] = /([^]*)<script>([^]*)<\/script>/.exec(exampleNamed('product').markup);
    assert.ok(markup.trim().split('\n').length <= 25);
    assert.ok(script.trim().split('\n').length <= 15);
  });

  it('dresses, flies to, resets and saves the product, and then rests', async () => {
    const { page, messages } = await open('example-product.html', PHONE);
    const canvas = await page.$('#shop');
    const first = await pictureOf(canvas);
    const sizes = await page.$$eval('#shop .size', (all) => all.map((label) => label.textContent));
    assert.deepEqual(sizes, ['81 cm', '89 cm', '81 cm']);
    // The site lets transitions run under reduced motion.
    async function flyBy(button) {
      const flight = await page.evaluateHandle(() => ({
        landed: new Promise((resolve) =>
          document.querySelector('#camera').addEventListener('gl-finish', resolve),
        ),
      }));
      await page.click(button);
      await flight.evaluate(async ({ landed }) => void (await landed));
    }
    let before = first;
    for (const [what, act] of Object.entries({
      swatch: () => page.click('[value="Saffron"]'),
      logo: async () => (await page.$('[name=upload]')).uploadFile(join(root, 'demo/media/boat.png')),
      hotspot: () => flyBy('[data-frame="#pillow"]'),
    })) {
      await act();
      const after = await pictureOf(canvas);
      assert.ok(differ(before, after), `the ${what} changed nothing`);
      before = after;
    }
    await flyBy('[type=reset]');
    assert.equal(matchingShare(first, await pictureOf(canvas), 1), 1);

    const saved = await page.evaluate(async () => {
      const link = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this);
        };
        document.querySelector('[name=save]').click();
      });
      return [link.download, (await createImageBitmap(await (await fetch(link.href)).blob())).width];
    });
    assert.deepEqual(saved, ['chair.png', 1440]);
    await passFrames(page, 5);
    const frames = () => canvas.evaluate(({ stats }) => stats.frames);
    const drawn = await frames();
    await passFrames(page, 10);
    assert.equal(await frames(), drawn);
    assert.deepEqual(messages, []);
  });

  it("moves the landing page's camera as it scrolls, with no script", async () => {
    assert.doesNotMatch(exampleNamed('landing').markup, /<script|\son\w+=/);
    const { page, messages } = await open('example-landing.html', PHONE);
    await page.$eval('gl-canvas', (canvas) => (canvas.paused = true));
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'no-preference' }]);
    await page.$eval('.landing', (scroller) => scroller.scrollTo(0, scroller.scrollHeight));
    await page.waitForFunction(() => document.querySelector('gl-camera').getView().position[0] > 3.1);
    assert.deepEqual(messages, []);
  });

  it('caps the cut-away where its slider says', async () => {
    const { page, messages } = await open('example-cut-away.html', PHONE);
    await page.focus('[type=range]');
    await page.keyboard.press('PageDown');
    const [wanted, hit] = await page.$eval('gl-canvas', async (canvas) => {
      await canvas.drawn();
      const x = document.querySelector('[type=range]').valueAsNumber;
      const seat = canvas.project([x, 0.38, 0.15]);
      const { element, point } = canvas.pick(seat.x, seat.y);
      return [x, { tag: element.localName, x: point[0] }];
    });
    assert.ok(wanted < 0.08);
    assert.equal(hit.tag, 'gl-clip');
    assert.ok(Math.abs(hit.x - wanted) < 1e-4);
    assert.deepEqual(messages, []);
  });
});
