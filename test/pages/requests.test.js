// A page asks at once for all that its markup names, and for each thing once.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { Gltf, SQUARE, squareGlb } from '../browser/support/gltf-files.js';
import { allDrawn, colorOf, passFrames, SCRIPT, useSite } from './support.js';

function animatedGlb() {
  const file = new Gltf();
  const node = file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 1, 1, 1]) }) });
  file.animation('grow', { node, path: 'scale', times: [0, 1], values: [1, 1, 1, 2, 2, 2] });
  return file.glb();
}

const ANIMATED = animatedGlb();
const routes = {
  '/still.glb': squareGlb([1, 1, 1, 1]),
  '/animated.glb': ANIMATED,
  '/corners.bin': new Uint8Array(Float32Array.of(0, 1, -1, -1, 1, -1).buffer),
  '/corners.csv': 'x,y\n0,1\n-1,-1\n1,-1\n',
  '/white.png': PNG.sync.write({ width: 2, height: 1, data: Buffer.alloc(8, 255) }),
  '/white.hdr': Buffer.from(
    '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81',
    'latin1',
  ),
};
const visit = useSite({ routes });

const environment = (src) =>
  `<gl-light type="environment" src="${src}"></gl-light><gl-mesh shape="plane"></gl-mesh>`;

/** Adds markup to a page whose chunks are held back until `release`. */
async function addWhileHeld(markup) {
  const { page, messages } = await visit(SCRIPT);
  const urls = [];
  let held = [];
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    if (!request.url().endsWith('.ico')) urls.push(new URL(request.url()).pathname);
    return held && request.url().includes('/chunks/') ? held.push(request) : request.continue();
  });
  await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), markup);
  const release = () => {
    for (const request of held) request.continue();
    held = undefined;
  };
  return { page, messages, urls, release };
}

async function until(page, condition) {
  for (let tries = 0; tries < 300 && !condition(); tries++) await passFrames(page, 1);
  assert.ok(condition(), String(condition));
}

for (const [file, contents] of Object.entries({
  '/animated.glb': `<gl-camera controls></gl-camera><gl-model src="/animated.glb" animation="grow"></gl-model>`,
  '/corners.bin': '<gl-mesh><gl-buffer layout="position:2" src="/corners.bin"></gl-buffer></gl-mesh>',
  '/corners.csv': '<gl-mesh><gl-buffer layout="position:2" src="/corners.csv"></gl-buffer></gl-mesh>',
  '/white.png': environment('/white.png'),
  '/white.hdr': environment('/white.hdr'),
})) {
  test(`${file} and the code for it are requested before any chunk has come, and once`, async () => {
    const { page, messages, urls, release } = await addWhileHeld(
      `<gl-canvas background="black">${contents}</gl-canvas>`,
    );
    await until(page, () => urls.includes(file));
    await passFrames(page, 5);
    const atOnce = [...urls];
    release();
    await allDrawn(page);
    const [red] = await colorOf(page);
    assert.ok(red > 150, 'nothing was drawn');
    assert.deepEqual(messages, []);
    assert.deepEqual(urls, atOnce, 'a request waited for a chunk');
    assert.equal(new Set(urls).size, urls.length, urls.join());
  });
}

test('a lazy model that is far off screen is not requested', async () => {
  const { page, urls, release } = await addWhileHeld(
    `<gl-canvas><gl-model src="/still.glb"></gl-model></gl-canvas>
    <div style="height: 5000px"></div><gl-canvas><gl-model src="/animated.glb" loading="lazy"></gl-model></gl-canvas>`,
  );
  await until(page, () => urls.includes('/still.glb'));
  release();
  await page.$eval('gl-canvas', (canvas) => canvas.drawn());
  assert.ok(!urls.includes('/animated.glb'));
  assert.ok(urls.length <= 12, `HTTP/1.1 sends six requests at a time, and these are too many: ${urls}`);
});

test('the code for clips is requested while the file that has them still downloads', async () => {
  let finish;
  routes['/slow.glb'] = (_, response) => {
    response.write(ANIMATED.subarray(0, -8));
    finish = () => response.end(ANIMATED.subarray(-8));
  };
  const { page, messages, urls, release } = await addWhileHeld(
    '<gl-canvas background="black"><gl-model src="/slow.glb"></gl-model></gl-canvas>',
  );
  release();
  await until(page, () => urls.some((url) => url.includes('/skinning-')));
  finish();
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages], [[255, 255, 255], []]);
});
