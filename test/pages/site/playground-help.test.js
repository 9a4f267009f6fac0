import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { exampleNamed } from '../../../demo/pages/content.js';
import { toFragment } from '../../../demo/site/share-link.js';
import { axeFindings } from '../axe.js';
import { pictureOf } from './demo-pictures.js';
import { previewOf, useDemoSite, waitForText } from './demo-site.js';
import { assertShows, DESKTOP, editorText, replaceText, textOf } from './playground-support.js';
import { pixelAt } from '../support.js';

const SMALL_PHONE = { width: 375, height: 667 };

describe('the playground’s help', () => {
  const openPage = useDemoSite();
  const open = async (markup, size = DESKTOP) =>
    (await openPage(`playground.html${await toFragment(markup)}`, size)).page;

  it('wraps a bare Shadertoy in one click', async () => {
    const page = await open('');
    const shader = `void mainImage(out vec4 color, in vec2 at) {
  color = vec4(0, 0, 0, 1);
  for (int i = 0, n = 2; i<n; i++) color.g += .5;
} // The end`;
    await replaceText(page, shader);
    await waitForText(page, '.hint', 'no markup');
    assert.deepEqual(await axeFindings(page), []);
    await page.click('.hint button');
    await assertShows(page, 'mainImage', [0, 255, 0]);
    assert.ok((await editorText(page)).includes(shader));
    assert.equal(await textOf(page, '.problems'), '');
  });

  it('offers a camera, which makes a squashed sphere round', async () => {
    const page = await open('<gl-canvas><gl-mesh shape="sphere"></gl-mesh></gl-canvas>');
    await page.locator('.hint button').click();
    const picture = await pictureOf(await (await previewOf(page, 'gl-camera')).$('gl-canvas'));
    const covered = (length, at) =>
      Array.from({ length }, (_, i) => pixelAt(picture, ...at(i))[3]).filter(Boolean).length;
    const wide = covered(picture.width, (x) => [x, picture.height >> 1]);
    const high = covered(picture.height, (y) => [picture.width >> 1, y]);
    assert.ok(high > 50 && Math.abs(wide - high) <= 1, `it is ${wide} by ${high}`);
    assert.equal(await textOf(page, '.problems'), '');
  });

  it('names a wrong file as it was written, with no CORS and no base64', async () => {
    const textured = (src) => `<gl-mesh shape="plane"><gl-texture src="${src}"></gl-texture></gl-mesh>`;
    const page = await open(`<gl-canvas>
      ${['media/baot.png', 'media/boat.png.jpg', 'boat.png', 'media/chair.glb'].map(textured).join('\n')}
      <gl-mesh shape="plane"><gl-shader>float mainImage;\n#include "media/boat.frag"</gl-shader></gl-mesh>
    </gl-canvas>`);
    await page.waitForSelector('.problems button:nth-child(5)');
    const entries = await page.$$eval('.problems button', (all) =>
      all.map(({ textContent }) => textContent).sort(),
    );
    for (const [index, pattern] of [
      /no file "media\/baot.png". It has .*media\/boat.png/,
      /no file "media\/boat.png.jpg"/,
      /no file "boat.png"/,
      /"media\/chair.glb"/,
      /of media\/boat.frag:/,
    ].entries()) {
      assert.match(entries[index], pattern);
      assert.doesNotMatch(entries[index], /CORS|base64/);
    }
  });

  it('keeps a link in the preview, and out of the tab’s history', async () => {
    const page = await open(
      `<a href="#end">Down</a> <a href="">Again</a><p id="end" style="margin-top: 200vh">End</p>`,
    );
    const frame = await previewOf(page);
    const entries = await page.evaluate('history.length');
    await frame.click('[href=""]');
    await waitForText(page, '.problems', 'does not follow the link');
    await frame.click('[href="#end"]');
    await frame.waitForFunction(() => scrollY > 0 && document.querySelector('#end:target'));
    assert.equal(await page.evaluate('history.length'), entries);
  });

  it('opens nothing on an arrow key, and works Open by keyboard', async () => {
    const page = await open('mine');
    await editorText(page);
    await page.focus('#open');
    for (const key of ['ArrowDown', 'Enter', 'ArrowDown', 'Tab']) await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement.matches('dialog a')), true);
    await page.keyboard.press('Escape');
    assert.equal(await page.evaluate(() => document.activeElement.id), 'open');
    assert.equal(await editorText(page), 'mine');
  });

  it('shows the whole picture on a phone, and a description clear of the choices', async () => {
    const page = await open(exampleNamed('bloom').markup, SMALL_PHONE);
    const frame = await previewOf(page);
    const { fits, stretch } = await frame.$eval('gl-canvas', (canvas) => {
      const { top, bottom, right, width, height } = canvas.getBoundingClientRect();
      return {
        fits: top >= 0 && bottom <= innerHeight && right <= innerWidth && height > 150,
        stretch: width / height / (canvas.width / canvas.height),
      };
    });
    assert.ok(fits && Math.abs(stretch - 1) < 0.01, `fits: ${fits}, stretch: ${stretch}`);

    for (const lines of [0, 14]) {
      await replaceText(page, `<div>${'\n'.repeat(lines)}`);
      await page.keyboard.type('<gl-');
      await page.waitForFunction(() => document.querySelector('.cm-completionInfo')?.style.maxWidth);
      const [list, info] = await page.$$eval('.cm-tooltip-autocomplete > ul, .cm-completionInfo', (all) =>
        all.map((element) => element.getBoundingClientRect().toJSON()),
      );
      assert.ok(info.top >= list.bottom || info.bottom <= list.top, 'it covers the choices');
      assert.ok(
        info.left >= 0 && info.right <= 375 && info.top >= 0 && info.bottom <= 667,
        `it is at ${JSON.stringify(info)}`,
      );
    }
  });
});
