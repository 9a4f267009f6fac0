import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { examples, lessons } from '../../../demo/pages/content.js';
import { pages } from '../../../demo/pages/index.js';
import { fromFragment } from '../../../demo/site/share-link.js';
import { root } from '../../../scripts/run.js';
import { matchingShare } from '../../browser/support/pixels.js';
import { axeFindings } from '../axe.js';
import { copyFrom, firstStepOf, pictureFromDisk } from './copied-page.js';
import { PHONE, previewOf, seedRandom, SITE_FOLDER, useDemoSite } from './demo-site.js';
import { assertNotBlank, pictureOf } from './demo-pictures.js';
import { pixelAt } from '../support.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const markupFilesIn = (folder) =>
  readdirSync(join(root, 'demo', folder))
    .filter((file) => file.endsWith('.html'))
    .map((file) => `${folder}/${file}`);

const examplePage = (name) => `example-${name}.html`;

describe('the demo site', () => {
  const open = useDemoSite();
  let page, messages;

  const visit = async (path) => ({ page, messages } = await open(path, { ...PHONE, prepare: seedRandom }));
  const assertQuiet = () => assert.deepEqual(messages, []);
  const firstPicture = async (steps) => pictureOf(await page.$('gl-canvas'), steps);
  const allPictures = async () =>
    Promise.all((await page.$$('gl-canvas')).map((canvas) => pictureOf(canvas)));

  function assertDiffer(before, after) {
    assert.ok(matchingShare(before, after, 8) < 0.995, 'the picture did not change');
  }

  /** The page's first listing, pasted into a file, draws the same picture with none of the site's CSS. */
  async function assertCopyDrawsTheSame() {
    const picture = await firstStepOf(await page.$('gl-canvas'));
    const copy = await pictureFromDisk(open, await copyFrom(page), picture);
    assert.equal(matchingShare(picture, copy, 0), 1, 'the copy draws another picture');
  }

  const setControl = (selector, value) =>
    page.$eval(
      selector,
      (control, value) => {
        control.value = value;
        control.dispatchEvent(new Event('input', { bubbles: true }));
      },
      value,
    );

  /** Each listing on the page, with what its link would open in the playground. */
  async function listings() {
    const found = await page.$$eval('.example', (all) =>
      all.map((one) =>
        ['.bar span', 'pre']
          .map((part) => one.querySelector(part).textContent)
          .concat(one.querySelector('.bar a').hash),
      ),
    );
    return Promise.all(
      found.map(async ([file, text, hash]) => ({ file, text, linked: await fromFragment(hash) })),
    );
  }

  it('shows every example and every lesson', () => {
    const shown = [...examples, ...lessons.flatMap(({ short, long }) => [short, long])].map(
      ({ file }) => file,
    );
    assert.deepEqual(shown.sort(), [...markupFilesIn('examples'), ...markupFilesIn('lessons')].sort());
  });

  // manual-site.test.js has the manual's pages. Of the later lessons, which are slow and drawn below, one stands for all.
  const isLeftOut = (path) =>
    /^manual|^lesson-(lighting|render-to-texture|shadows|skybox|picking)/.test(path);
  for (const [path, html] of [...pages].filter(([path]) => !isLeftOut(path))) {
    const isCopied = /^example-|^lesson-texture-repeat/.test(path);
    const where = isCopied ? ' here and as a copy on disk' : '';
    it(`draws ${path}${where}, fits a phone, links to real files, and passes axe-core, light and dark`, async () => {
      await visit(path);
      const canvases = await page.$$('gl-canvas');
      if (await page.$('.preview')) canvases.push(await (await previewOf(page)).$('gl-canvas'));
      assert.ok(canvases.length > 0 || path === 'examples.html', 'there is no canvas');
      for (const canvas of canvases) {
        const label = await canvas.evaluate((element) => element.ariaLabel);
        assert.ok(label, 'a canvas has no aria-label');
        assertNotBlank(await pictureOf(canvas, 1), label);
      }
      for (const { file, text, linked } of await listings()) {
        assert.equal(text, read(`demo/${file}`).trimEnd());
        assert.equal(linked, text);
      }
      for (const [, file] of html.matchAll(/ (?:href|src)="([^"#?]+)/g))
        assert.ok(existsSync(join(root, SITE_FOLDER, file)), `there is no ${file}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      if (isCopied) await assertCopyDrawsTheSame();
      // axe-core's own calls to the sandboxed frame make warnings.
      assertQuiet();
      for (const scheme of ['light', 'dark']) {
        await page.emulateMediaFeatures([
          { name: 'prefers-color-scheme', value: scheme },
          { name: 'prefers-reduced-motion', value: 'reduce' },
        ]);
        assert.deepEqual(await axeFindings(page), []);
      }
    });
  }

  it('copies the front page’s program as a page that draws', async () => {
    await visit('index.html');
    await page.waitForSelector('.cm-content');
    assertNotBlank(await pictureFromDisk(open, await copyFrom(page)), 'the copy');
  });

  it('links each exercise to the form that it speaks of', async () => {
    for (const { page: path, exercise, short, long } of lessons) {
      const [, fragment] = /class="exercise"><a href="playground\.html([^"]+)"/.exec(pages.get(path));
      assert.equal(await fromFragment(fragment), (exercise.includes('shader') ? long : short).markup);
    }
  });

  it('changes the configurator’s fabric, and not its legs', async () => {
    await visit(examplePage('configurator'));
    const lowerThird = ({ width, height, data }) => {
      const skipped = Math.round(0.66 * height);
      return { width, height: height - skipped, data: data.subarray(4 * width * skipped) };
    };
    const before = await firstPicture();
    await page.click('[value="Saffron"]');
    const after = await firstPicture();
    assertDiffer(before, after);
    const parts = await page.$eval('gl-canvas', (canvas) =>
      Array.from({ length: 200 }, (_, x) => canvas.pick(80 + x, 0.72 * canvas.clientHeight)?.element.id),
    );
    assert.ok(parts.includes('chair'), 'no leg is in the lower third');
    assert.equal(matchingShare(lowerThird(before), lowerThird(after), 0), 1);
  });

  for (const { page: path, controls } of lessons) {
    it(`moves both forms of ${path} alike with each control, and back with Reset`, async () => {
      await visit(path);
      // The long cube draws its hidden faces too, which tints a smoothed outline.
      await page.$$eval('gl-canvas', (all) => all.forEach((canvas) => (canvas.antialias = 'off')));
      const [first] = await allPictures();
      let before = first;
      for (const [index, { range, choices }] of controls.entries()) {
        const id = `#control-${index}`;
        const value = await page.$eval(id, (control) => control.value);
        await setControl(id, range?.[1] ?? choices.find((choice) => choice !== value));
        const [short, long] = await allPictures();
        assertDiffer(before, short);
        // The skybox's forms show different files: a panorama, and the faces of a cube.
        const [tolerance, share] = path === 'lesson-skybox.html' ? [32, 0.99] : [3, 0.999];
        assert.ok(matchingShare(short, long, tolerance) > share, `the forms differ after ${id}`);
        before = short;
      }
      for (const { file, text, linked } of await listings()) {
        assert.notEqual(text, read(`demo/${file}`).trimEnd());
        assert.equal(linked, text);
      }
      await page.locator('[type="reset"]').click();
      await page.waitForFunction(
        (text) => document.querySelector('pre').textContent === text,
        {},
        read(`demo/${(await listings())[0].file}`).trimEnd(),
      );
      assert.equal(matchingShare(first, await firstPicture(), 0), 1);
      assertQuiet();
    });
  }

  it('moves once Pause is cleared, though reduced motion is preferred', async () => {
    await visit(examplePage('bloom'));
    await firstPicture();
    assert.equal(await page.$eval('gl-canvas', (canvas) => canvas.time), 0);
    await page.$eval('#pause', (checkbox) => checkbox.click());
    await page.$eval('gl-canvas', (canvas) => canvas.scrollIntoView());
    await page.waitForFunction(() => document.querySelector('gl-canvas').time > 0);
  });

  it('recolours the ribbon with the theme', async () => {
    await visit(examplePage('hero'));
    assert.deepEqual(pixelAt(await firstPicture(), 0, 0), [0xfb, 0xfa, 0xff, 255]);
    await page.click('#lagoon');
    assert.deepEqual(pixelAt(await firstPicture(), 0, 0), [0x04, 0x20, 0x2c, 255]);
  });

  for (const name of ['reaction-diffusion', 'particles']) {
    it(`lets the pointer stir ${name}`, async () => {
      await visit(examplePage(name));
      const canvas = await page.$('gl-canvas');
      const replay = async () => {
        await canvas.evaluate((element) => (element.time = 0));
        return pictureOf(canvas, 3);
      };
      const untouched = await replay();
      assert.equal(matchingShare(untouched, await replay(), 0), 1, 'it differs with no pointer');
      const { x, y, width, height } = await canvas.boundingBox();
      await page.mouse.move(x + 0.35 * width, y + 0.5 * height);
      await page.mouse.down();
      assertDiffer(untouched, await replay());
    });
  }

  for (const [name, values] of [
    ['bloom', { glow: 0 }],
    ['video-filter', { rows: 20, hue: 120, wipe: 1 }],
  ]) {
    it(`follows the sliders of ${name}`, async () => {
      await visit(examplePage(name));
      for (const [id, value] of Object.entries(values)) {
        const before = await firstPicture();
        await setControl(`#${id}`, value);
        assertDiffer(before, await firstPicture());
      }
    });
  }

  it('names the star under the pointer', async () => {
    await visit(examplePage('point-cloud'));
    await firstPicture();
    await page.hover('gl-canvas');
    await page.waitForFunction(() => /^Star \d/.test(document.querySelector('#readout').textContent));
    assertQuiet();
  });

  it('chooses a bar of the chart by mouse and by key', async () => {
    await visit(examplePage('bar-chart'));
    await firstPicture();
    const chosen = () => page.$eval('#chosen', ({ textContent }) => textContent);
    const { x, y, width, height } = await (await page.$('gl-canvas')).boundingBox();
    await page.mouse.click(x + 0.57 * width, y + 0.5 * height);
    assert.equal(await chosen(), 'Third quarter: 210');
    await page.waitForSelector('gl-canvas >>> button');
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    assert.equal(await chosen(), 'First quarter: 90');
    assertQuiet();
  });

  it('offers a frame of the video at full size', async () => {
    await visit(examplePage('video-filter'));
    const bytes = await page.evaluate(async () => {
      // The link is caught before it saves anything to this machine's disk.
      const url = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this.href);
        };
        document.querySelector('#download').click();
      });
      return new Uint8Array(await (await fetch(url)).arrayBuffer()).join();
    });
    const picture = PNG.sync.read(Buffer.from(bytes.split(',')));
    assert.deepEqual([picture.width, picture.height], [1920, 1080]);
    assertNotBlank(picture, 'the download');
    assertQuiet();
  });
});
