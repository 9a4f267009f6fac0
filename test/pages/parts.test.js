// What a page does while a part of the library is on its way, and when it never arrives.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { paint, square } from '../browser/support/markup.js';
import { allDrawn, colorOf, passFrames, SCRIPT, useSite } from './support.js';

const [BLACK, GREEN, BLUE] = [
  [0, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const image = PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...GREEN, 255]) });
const visit = useSite({
  routes: { '/green.png': image, '/green.frag': 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }' },
});

const plane = (inside) => `<gl-mesh shape="plane" shading="unlit">${inside}</gl-mesh>`;
/** Each is green in the middle, and would be white if it were drawn without its part. */
const MESHES = {
  'a shader': plane(paint('vec4(0, 1, 0, 1)')),
  'a shader file': plane('<gl-shader fragment-src="/green.frag"></gl-shader>'),
  'an image': plane('<gl-texture src="/green.png" still></gl-texture>'),
  'a drawn texture': plane(`<gl-texture>${square('color="lime"')}</gl-texture>`),
};

/** Opens a blue canvas, then adds markup to it while every chunk is held back. */
async function addWhileHeld(markup) {
  const held = [];
  const urls = [];
  const { page, messages } = await visit(`${SCRIPT}<gl-canvas background="blue"></gl-canvas>`);
  let answer = (request) => held.push(request);
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    urls.push(request.url());
    return request.url().includes('/chunks/') ? answer(request) : request.continue();
  });
  await allDrawn(page);
  await page.$eval(
    'gl-canvas',
    (canvas, html) => {
      globalThis.errors = [];
      canvas.addEventListener('gl-error', ({ detail }) => globalThis.errors.push(detail));
      canvas.innerHTML = html;
      canvas.drawn().then(() => (globalThis.isDrawn = true));
    },
    markup,
  );
  await passFrames(page, 10);
  return { page, messages, urls, release: (how) => held.forEach((answer = how)) };
}

for (const [name, markup] of Object.entries(MESHES)) {
  test(`a mesh with ${name} can be picked, but is not drawn, until its part is there`, async () => {
    const { page, messages, urls, release } = await addWhileHeld(markup);
    const state = await page.$eval('gl-canvas', (canvas) => [
      !!globalThis.isDrawn,
      canvas.pick(150, 75)?.element.localName,
    ]);
    assert.deepEqual([state, await colorOf(page)], [[false, 'gl-mesh'], BLUE]);
    const askedAtOnce = [...urls];
    release((request) => request.continue());
    await allDrawn(page);
    assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
    assert.deepEqual(urls, askedAtOnce, 'a fetch waited for a chunk');
  });

  test(`${name} whose part does not load is reported once, and the rest is drawn`, async () => {
    const { page, release } = await addWhileHeld(markup);
    release((request) => request.respond({ status: 404 }));
    await page.$eval('gl-canvas', (canvas) => (canvas.background = 'black'));
    await allDrawn(page);
    await passFrames(page, 3);
    const errors = await page.evaluate(() => globalThis.errors.map(({ code, message }) => [code, message]));
    assert.equal(errors.length, 1, errors.join('\n'));
    assert.match(errors[0].join(), /^load-failed,.*"chunks" folder/);
    // An image that fails leaves its mesh its own colour.
    assert.deepEqual(await colorOf(page), name === 'an image' ? [255, 255, 255] : BLACK);
  });
}

test('without the part for drawn textures, those are black, effects are skipped, and each says so', async () => {
  const effect = `<gl-effect>${paint('vec4(0, 1, 0, 1)')}</gl-effect>`;
  const { page, release } = await addWhileHeld(MESHES['a drawn texture'] + effect);
  release((request) =>
    request.url().includes('/drawn-textures-') ? request.respond({ status: 404 }) : request.continue(),
  );
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), BLACK);
  assert.deepEqual(await page.evaluate(() => globalThis.errors.map(({ code }) => code)), [
    'load-failed',
    'load-failed',
  ]);
});

test('a shader that paints the canvas gets no multisampling, though its part comes late', async () => {
  const { page } = await visit(`${SCRIPT}<gl-canvas>${paint('vec4(0, 1, 0, 1)')}</gl-canvas>`);
  await allDrawn(page);
  const { antialias } = await page.$eval('gl-canvas', ({ shadowRoot }) =>
    shadowRoot.querySelector('canvas').getContext('webgl2').getContextAttributes(),
  );
  assert.deepEqual([await colorOf(page), antialias], [GREEN, false]);
});

const VEILS = square('color="lime" opacity=".6" position="0 0 .5"') + square('color="red" opacity=".6"');

test('translucent meshes are not shown out of order while the part that sorts them is on its way', async () => {
  const { page, messages, release } = await addWhileHeld(VEILS);
  assert.deepEqual([await page.evaluate(() => !!globalThis.isDrawn), await colorOf(page)], [false, BLUE]);
  release((request) => request.continue());
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages], [[61, 153, 41], []]);
});

test('without that part they are drawn in document order, and the canvas says so', async () => {
  const { page, release } = await addWhileHeld(VEILS);
  release((request) => request.respond({ status: 404 }));
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), [153, 61, 41]);
  assert.deepEqual(await page.evaluate(() => globalThis.errors.map(({ code }) => code)), ['load-failed']);
});

test('opaque meshes are drawn at once, and drawn() waits for the part that settles ties', async () => {
  const { page, messages, release } = await addWhileHeld(
    `${square('color="red"')}${square('segments="2"')}${square('color="lime"')}`,
  );
  assert.deepEqual([await page.evaluate(() => !!globalThis.isDrawn), await colorOf(page)], [false, GREEN]);
  release((request) => request.continue());
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
});

test('a glass mesh is not shown solid while its layers are on their way, and needs no code for models', async () => {
  const glass = '<gl-mesh shape="plane" position="0 0 .5" transmission="1" ior="1"></gl-mesh>';
  const { page, messages, urls, release } = await addWhileHeld(square('color="#080"') + glass);
  assert.deepEqual([await page.evaluate(() => !!globalThis.isDrawn), await colorOf(page)], [false, BLUE]);
  release((request) => request.continue());
  await allDrawn(page);
  const [red, green, blue] = await colorOf(page);
  assert.ok(green > 120 && Math.max(red, blue) < 40, `${red} ${green} ${blue}`);
  assert.deepEqual([messages, urls.filter((url) => /chunks.(model|index)/.test(url))], [[], []]);
});
