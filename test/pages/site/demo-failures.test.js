// What the examples say when they cannot draw.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { axeFindings } from '../axe.js';
import { PHONE, useDemoSite, waitForText } from './demo-site.js';
import { allDrawn, launchBrowser } from '../support.js';

describe('the site without WebGL', () => {
  const open = useDemoSite(() => launchBrowser({ args: ['--disable-3d-apis'] }));

  for (const path of ['example-configurator.html', 'lesson-triangle.html']) {
    it(`says so in place of each picture of ${path}`, async () => {
      const { page } = await open(path, PHONE);
      await allDrawn(page);
      await page.waitForFunction(() =>
        [...document.querySelectorAll('gl-canvas')].every((canvas) =>
          canvas.innerText.includes('needs WebGL 2'),
        ),
      );
      assert.deepEqual(await axeFindings(page), []);
    });
  }

  it('says so above an example of the manual', async () => {
    const { page } = await open('manual-recipes-skybox.html', PHONE);
    await waitForText(page, '.live .notice', 'WebGL 2 is not available');
  });
});

describe('an example whose file does not arrive', () => {
  const open = useDemoSite();

  async function openWithout(file, path) {
    async function prepare(page) {
      await page.setRequestInterception(true);
      page.on('request', (request) =>
        request.url().endsWith(file) ? request.respond({ status: 404 }) : request.continue(),
      );
    }
    return (await open(path, { ...PHONE, prepare })).page;
  }

  it('names the video', async () => {
    const page = await openWithout('boat.webm', 'example-video-filter.html');
    const alert = await page.waitForSelector('.stage [role="alert"]', { visible: true });
    assert.match(await alert.evaluate(({ textContent }) => textContent), /could not be loaded.*boat\.webm/);
    assert.deepEqual(await axeFindings(page), []);
  });

  it('shows a message in place of the configurator’s plinth, labels and options', async () => {
    const page = await openWithout('chair.glb', 'example-configurator.html');
    const alert = await page.waitForSelector('.stage [role="alert"]', { visible: true });
    assert.match(await alert.evaluate(({ textContent }) => textContent), /The chair could not be loaded/);
    const shown = await page.$$eval('gl-canvas, gl-label, fieldset', (all) =>
      all.filter((element) => element.checkVisibility()).map(({ localName }) => localName),
    );
    assert.deepEqual(shown, []);
  });
});
