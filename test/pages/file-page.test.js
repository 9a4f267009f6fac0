import assert from 'node:assert/strict';
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { root } from '../../scripts/run.js';
import { matchingShare } from '../browser/support/pixels.js';
import { LESSON_IMAGE, LESSON_NAMES } from '../browser/support/raw-lessons.js';
import { builtScript, launchBrowser, openPage, pixelAt, screenshot, startServer } from './support.js';

const imageFile = join(root, 'demo', LESSON_IMAGE);
const readLesson = (name, form) => readFile(join(root, `demo/lessons/${name}.${form}.html`), 'utf8');

describe('the built script on a file:// page', () => {
  const rawPictures = new Map();
  /** Over the first card, over two, and over none. */
  const POINTERS = [
    [120, 110],
    [230, 160],
    [20, 20],
  ];
  let browser, folder, imageUrl;

  before(async () => {
    browser = await launchBrowser();
    folder = await mkdtemp(join(tmpdir(), 'gl-elements-'));
    imageUrl = `data:image/png;base64,${await readFile(imageFile, 'base64')}`;

    const server = await startServer({ '/blank.html': '<!doctype html>' });
    try {
      const { page } = await openPage(browser);
      await page.goto(`${server.origin}/blank.html`);
      for (const name of LESSON_NAMES) {
        const url = await page.evaluate(
          async (...lesson) => {
            const { drawRawLesson } = await import('/test/browser/support/raw-lessons.js');
            return (await drawRawLesson(...lesson)).toDataURL();
          },
          name,
          imageUrl,
        );
        rawPictures.set(name, PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')));
      }
      for (const [name, pointer] of [['stencil-mirror'], ...POINTERS.map((point) => ['picking', point])]) {
        const url = await page.evaluate(
          async (...lesson) => {
            const { drawLaterLesson } = await import('/test/browser/support/raw-later-lessons.js');
            return (await drawLaterLesson(...lesson)).toDataURL();
          },
          name,
          { pointer },
        );
        rawPictures.set(pointer ?? name, PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')));
      }
      await page.close();
    } finally {
      await server.close();
    }
  });

  after(async () => {
    await browser.close();
    await rm(folder, { recursive: true });
  });

  async function showFromFile(markup, visit) {
    const file = join(folder, 'page.html');
    await writeFile(
      file,
      `<!doctype html>
      <script src="${pathToFileURL(builtScript)}"></script>
      <script>errors = []; addEventListener('gl-error', ({ detail }) => errors.push(detail.code));</script>
      ${markup}`,
    );
    const { page, messages } = await openPage(browser, { width: 1240, height: 840 });
    await page.goto(pathToFileURL(file).href);
    const canvas = await page.$('gl-canvas');
    await canvas.evaluate((element) => element.drawn());
    await visit?.(page, canvas);
    const picture = await screenshot(canvas);
    const errors = await page.evaluate(() => window.errors);
    await page.close();
    return { picture, messages, errors };
  }

  for (const name of [...LESSON_NAMES, 'stencil-mirror']) {
    for (const form of ['short', 'long']) {
      it(`draws ${name}, ${form} form, as raw WebGL does`, async () => {
        const markup = (await readLesson(name, form)).replace(LESSON_IMAGE, imageUrl);
        const { picture, messages } = await showFromFile(markup);
        assert.deepEqual(messages, []);
        const share = matchingShare(picture, rawPictures.get(name), 3);
        assert.ok(share >= 0.999, `only ${share} of the pixels are within 3/255`);
      });
    }
  }

  for (const form of ['short', 'long']) {
    it(`lights the card under the pointer, in the ${form} form, as raw WebGL picks it`, async () => {
      const { messages } = await showFromFile(await readLesson('picking', form), async (page, canvas) => {
        const { x, y } = await canvas.boundingBox();
        for (const [index, pointer] of POINTERS.entries()) {
          await page.mouse.move(x + pointer[0], y + pointer[1]);
          await canvas.evaluate((element) => new Promise(requestAnimationFrame).then(() => element.drawn()));
          const picture = await screenshot(canvas);
          assert.ok(matchingShare(picture, rawPictures.get(pointer), 3) >= 0.999, `at ${pointer}`);
          assert.ok(matchingShare(picture, rawPictures.get(POINTERS.at(index - 1)), 3) < 0.99);
        }
      });
      assert.deepEqual(messages, []);
    });
  }

  it('says why a local image cannot be a texture, and draws the rest', async () => {
    await mkdir(join(folder, 'media'));
    await copyFile(imageFile, join(folder, LESSON_IMAGE));
    const { picture, messages, errors } = await showFromFile(await readLesson('texture-repeat', 'short'));
    assert.deepEqual(errors, ['image-blocked']);
    assert.equal(messages.length, 1, messages.join('\n'));
    for (const part of [/<gl-texture/, /boat\.png/, /local file/, /file:\/\/ page/, /data: URL/])
      assert.match(messages[0], part);
    assert.deepEqual(pixelAt(picture, 10, 10), [0, 0, 255, 255]);
  });
});
