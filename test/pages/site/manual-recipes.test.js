// Each recipe does what its page says, in the site's preview.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { matchingShare } from '../../browser/support/pixels.js';
import { pictureOf } from './demo-pictures.js';
import { useDemoSite } from './demo-site.js';
import { pixelAt } from '../support.js';

const pictureIn = async (frame) => pictureOf(await frame.$('gl-canvas'));

function assertDiffer(before, after) {
  assert.ok(matchingShare(before, after, 8) < 0.99, 'the picture did not change');
}

describe('the manual’s recipes', () => {
  const open = useDemoSite();

  /** Gives `example(index)`, which scrolls to that example of the recipe and gives its frame. */
  async function openRecipe(name) {
    const { page } = await open(`manual-recipes-${name}.html`, { width: 800, height: 500 });
    return async function example(index = 0) {
      const holder = (await page.$$('.preview'))[index];
      await holder.scrollIntoView();
      const frame = await (await holder.waitForSelector('iframe')).contentFrame();
      await frame.waitForFunction(() => globalThis.GlElements && document.readyState === 'complete');
      return frame;
    };
  }

  it('the product page changes its fabric', async () => {
    const frame = await (await openRecipe('product-page'))();
    const before = await pictureIn(frame);
    await frame.select('select', 'Saffron');
    assertDiffer(before, await pictureIn(frame));
  });

  it('the camera circles as the page scrolls, and the picture stays in view', async () => {
    const frame = await (await openRecipe('scroll-camera'))();
    const before = await pictureIn(frame);
    await frame.evaluate(() => scrollTo(0, 2 * innerHeight));
    await frame.waitForFunction('camera.position[2] < -1.9');
    assert.equal(await frame.$eval('gl-canvas', (canvas) => canvas.getBoundingClientRect().top), 0);
    assertDiffer(before, await pictureIn(frame));
  });

  it('the image ripples under the pointer, and is itself again afterwards', async () => {
    const frame = await (await openRecipe('image-hover'))();
    const before = await pictureIn(frame);
    await frame.hover('gl-canvas');
    await frame.waitForSelector('gl-canvas:hover');
    assertDiffer(before, await pictureIn(frame));
    await (await frame.$('body')).click({ offset: { x: 20, y: 150 } });
    await frame.waitForSelector('gl-canvas:not(:hover)');
    assert.equal(matchingShare(before, await pictureIn(frame), 0), 1);
  });

  it('the cube faces show the same sky as the panorama', async () => {
    const example = await openRecipe('skybox');
    const panorama = await pictureIn(await example(0));
    const cube = await pictureIn(await example(1));
    // The sun, the sky, the mountains and the lake. Only the panorama is tone-mapped, which darkens it a little.
    const brightest = (picture, x, y) => Math.max(...pixelAt(picture, x, y).slice(0, 3));
    for (const [x, y] of [
      [140, 78],
      [500, 30],
      [520, 130],
      [60, 290],
    ])
      assert.ok(Math.abs(brightest(panorama, x, y) - brightest(cube, x, y)) < 30, `at ${x}, ${y}`);
  });

  it('an element of one’s own follows its attributes', async () => {
    const frame = await (await openRecipe('own-element'))();
    const before = await pictureIn(frame);
    await frame.$eval('pine-tree', (tree) => tree.setAttribute('color', 'red'));
    assertDiffer(before, await pictureIn(frame));
    await frame.$eval('pine-tree', (tree) => tree.removeAttribute('color'));
    assert.equal(matchingShare(before, await pictureIn(frame), 0), 1);
  });
});
