import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { pictureOf } from './demo-pictures.js';
import { useDemoSite } from './demo-site.js';
import { pixelAt } from '../support.js';

const DESKTOP = { width: 1000, height: 900 };

const pictureIn = async (frame) => pictureOf(await frame.$('gl-canvas'));

async function colorIn(frame, across = 0.5, down = 0.5) {
  const picture = await pictureIn(frame);
  return pixelAt(picture, Math.round(across * picture.width), Math.round(down * picture.height)).slice(0, 3);
}

describe('the demo’s models', () => {
  const open = useDemoSite();

  it('the configurator changes the fabric and the pillow, and labels what shows', async () => {
    const { page, messages } = await open('example-configurator.html', DESKTOP);
    const strongest = (color) => ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];
    const seat = async () => strongest(await colorIn(page, 0.47, 0.48));
    const pillow = async () => strongest(await colorIn(page, 0.55, 0.35));
    const labels = () =>
      page.$$eval('gl-label:not([occluded])', (all) => all.filter((label) => label.checkVisibility()).length);

    assert.deepEqual([await seat(), await pillow(), await labels()], ['green', 'red', 3]);
    await page.click('[value="Midnight"]');
    assert.deepEqual([await seat(), await pillow()], ['blue', 'red']);
    await page.locator('[name="tint"]').fill('#00c000');
    assert.deepEqual([await seat(), await pillow()], ['blue', 'green']);
    await page.click('[name="hasPillow"]');
    assert.deepEqual([await pillow(), await labels()], ['blue', 2]);
    assert.deepEqual(messages, []);
  });
});
