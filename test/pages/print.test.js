import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { squareGlb } from '../browser/support/gltf-files.js';
import { passFrames, SCRIPT, useSite } from './support.js';

const MODELS = 20;
const routes = Object.fromEntries(
  Array.from({ length: MODELS }, (_, i) => [`/${i}.glb`, squareGlb([1, 0, 0, 1])]),
);
let onDropped;
routes['/huge.glb'] = (request, response) => {
  response.writeHead(200, { 'Content-Length': 30e6 }).write(routes['/0.glb'].subarray(0, 12));
  response.on('close', () => onDropped());
};
const visit = useSite({ routes });

const figure = (index, attributes = '') =>
  `<gl-canvas width="31" height="17"><gl-model src="/${index}.glb" ${attributes}></gl-model></gl-canvas>`;

const belowTheFold = async (figures) =>
  (
    await visit(`${SCRIPT}<script>loaded = []; addEventListener('gl-load', ({ target }) => loaded.push(target.src), true)</script>
      <div style="height: 3000px"></div>${figures}`)
  ).page;

/** Gives the page the chance to start more loads, and then lists the models that it has asked for. */
async function requested(page) {
  await page.waitForNetworkIdle({ idleTime: 300 });
  await passFrames(page, 3);
  return page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/\d+(?=\.glb)/) ?? []),
  );
}

/** The middle pixel of each colour image of a figure's size. */
async function printedColors(page) {
  const pdf = Buffer.from(await page.pdf()).toString('latin1');
  const images = pdf.matchAll(
    /\/Width 31\s+\/Height 17\s+\/ColorSpace (?!\/DeviceGray)[^]*?stream\n([^]*?)\nendstream/g,
  );
  const middle = 3 * (8 * 31 + 15);
  return Array.from(images, ([, bytes]) => [
    ...inflateSync(Buffer.from(bytes, 'latin1')).subarray(middle, middle + 3),
  ]);
}

test('a model below the fold is printed, though it was never drawn', async () => {
  const page = await belowTheFold(figure(0));
  await page.waitForFunction('loaded.length', { timeout: 10_000 });
  assert.equal(await page.$eval('gl-canvas', ({ stats }) => stats.frames), 0);
  assert.deepEqual(await printedColors(page), [[255, 0, 0]]);
});

test('only the first models of a long page load ahead, and lazy ones never, but eager ones always', async () => {
  const attributes = { 0: 'loading="lazy"', [MODELS - 1]: 'loading="eager"' };
  const page = await belowTheFold(
    Array.from({ length: MODELS }, (_, i) => figure(i, attributes[i])).join(''),
  );
  await page.waitForFunction('loaded.length >= 13', { timeout: 20_000 });
  assert.deepEqual((await requested(page)).map(Number), [19, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test('a model that is too large to load ahead is given up for the next', { timeout: 20_000 }, async () => {
  const dropped = new Promise((resolve) => (onDropped = resolve));
  const page = await belowTheFold(figure('huge') + figure(1));
  await dropped;
  await page.waitForFunction('loaded.length');
  assert.deepEqual(await page.evaluate('loaded'), ['/1.glb']);
});
