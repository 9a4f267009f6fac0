// What a reader does with a listing's Copy button: paste into a file, and open that.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { pictureOf } from './demo-pictures.js';
import { seedRandom } from './demo-site.js';
import { useScratchFolder } from '../scratch-folder.js';

const save = useScratchFolder();

/** The test's server sends no CORS header, so the library's `import()` of a chunk fails, and it adds a script. */
const IMPORT_REFUSED = /dist\/chunks\/.*CORS|net::ERR_FAILED/;

/** Presses the first Copy button in what `selector` finds, and gives the text that can then be pasted. */
export async function copyFrom(page, selector = '.source') {
  await page.click(`${selector} .copy`);
  const status = await page.waitForSelector(`${selector} .copied:not(:empty)`);
  assert.match(await status.evaluate(({ textContent }) => textContent), /^Copied/);
  await page.evaluate(() => {
    const field = document.body.appendChild(document.createElement('textarea'));
    field.focus();
    window.pasted = new Promise((resolve) => {
      field.onpaste = (event) => {
        event.preventDefault();
        resolve(event.clipboardData.getData('text/plain'));
        field.remove();
      };
    });
  });
  await page.keyboard.down('Control');
  await page.keyboard.press('v');
  await page.keyboard.up('Control');
  return page.evaluate('pasted');
}

/** A canvas's picture one step after a restart of its clock, and so of any simulation. */
export async function firstStepOf(canvas) {
  await canvas.evaluate(
    (element) => void Object.assign(element, { motion: 'always', paused: true, time: 0 }),
  );
  return pictureOf(canvas, 1);
}

/** Opens `html` from disk with `open` of `useDemoSite`. Gives its canvas's first step, at `size` if that is given. */
export async function pictureFromDisk(open, html, size) {
  const file = save('copied.html', html);
  const { page, messages } = await open(pathToFileURL(file).href, { prepare: seedRandom });
  const canvas = await page.$('gl-canvas');
  if (size)
    await canvas.evaluate(
      async (element, width, height) => {
        Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
        // An example may follow its size with a ResizeObserver.
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      },
      size.width,
      size.height,
    );
  const picture = await firstStepOf(canvas);
  assert.deepEqual(
    messages.filter((message) => !IMPORT_REFUSED.test(message)),
    [],
  );
  await page.close();
  return picture;
}
