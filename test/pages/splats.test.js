// Splats on real pages: as they stream in, under a strict policy, and what they cost.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { watchScripts } from '../bench/script-size.js';
import { Gltf, squareGlb } from '../browser/support/gltf-files.js';
import { dotSplat, plainPly, plyHeader, sog, splatPrimitive, spz } from '../browser/support/splat-files.js';
import { ball } from '../browser/support/splat-oracle.js';
import { allDrawn, colorOf, preset, SCRIPT, useSite } from './support.js';

const MOST_KILOBYTES = 20;

const RED_BEHIND = ball([0, 0, -1], 1, [1, 0, 0], 0.999);
const GREEN_IN_FRONT = ball([0, 0, 1], 1, [0, 1, 0], 0.999);
const clear = (count) => Array(count).fill(ball([0, 0, 0], 0.1, [1, 1, 1], 1e-5));
const BOTH = [GREEN_IN_FRONT, RED_BEHIND];

const gltf = new Gltf();
gltf.node({ mesh: gltf.mesh(splatPrimitive(gltf, BOTH)) });
const FILES = { '/a.ply': plainPly(BOTH), '/a.spz': spz(BOTH, 4), '/a.sog': sog(BOTH), '/a.glb': gltf.glb() };
const routes = {
  ...FILES,
  '/mesh.stl':
    'solid\nfacet normal 0 0 1\nouter loop\nvertex -9 -9 0\nvertex 9 -9 0\nvertex 0 9 0\nendloop\nendfacet\nendsolid',
  '/mesh.glb': squareGlb([0, 1, 0, 1]),
  '/many.splat': dotSplat([...BOTH, ...clear(33_000)]),
};
const visit = useSite({ routes });

const showing = (src, script = SCRIPT) => `${script}<gl-canvas width="64" height="64" background="black">
  <gl-camera position="0 0 6"></gl-camera><gl-model src="${src}"></gl-model></gl-canvas>`;

/** Waits until one channel of the canvas's middle is the bright one. */
async function untilBrightest(page, channel) {
  for (const end = Date.now() + 30_000; ;) {
    const color = await colorOf(page);
    if (color.every((value, i) => (i === channel ? value > 230 : value < 40))) return;
    assert.ok(Date.now() < end, `it shows ${color}`);
  }
}

for (const [name, write] of Object.entries({ 'slow.ply': plainPly, 'slow.splat': dotSplat })) {
  test(`${name} shows before it has all arrived`, async () => {
    const file = write([RED_BEHIND, ...clear(300), GREEN_IN_FRONT]);
    let finish;
    routes[`/${name}`] = (request, response) => {
      response.write(file.subarray(0, -100));
      finish = () => response.end(file.subarray(-100));
    };
    const count = `<script>loads = 0; addEventListener('gl-load', () => loads++, true)</script>`;
    const { page, messages } = await visit(count + showing(`/${name}`));
    await untilBrightest(page, 0);
    assert.equal(await page.evaluate('loads'), 0);
    finish();
    await allDrawn(page);
    await untilBrightest(page, 1);
    assert.deepEqual([await page.evaluate('loads'), messages], [1, []]);
  });
}

test('a file past the limit is refused from its header, and its download is ended', async () => {
  let closed;
  routes['/huge.ply'] = (request, response) => {
    response.write(plyHeader(9e6, 45));
    const timer = setInterval(() => response.write(new Uint8Array(5000)), 20);
    closed = once(response, 'close').then(() => clearInterval(timer));
  };
  const { page, messages } = await visit(showing('/huge.ply'));
  await allDrawn(page);
  await closed;
  assert.match(messages.join(), /9000000 splats is past the limit/);
});

for (const [policy, workers] of [
  ["default-src 'self'; worker-src blob:", 1],
  ["default-src 'self'", 0],
  ["default-src 'self'; worker-src blob:; require-trusted-types-for 'script'", undefined],
]) {
  test(`splats are sorted under ${policy}`, async () => {
    const { page, loaded } = await visit((request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy })
        .end(`<!doctype html>${showing('/many.splat')}`),
    );
    await loaded;
    await allDrawn(page);
    await untilBrightest(page, 1);
    await page.$eval('gl-camera', (camera) => (camera.position = [0, 0, -6]));
    await untilBrightest(page, 0);
    if (workers !== undefined) assert.equal(page.workers().length, workers);
  });
}

test(`each format adds at most ${MOST_KILOBYTES} kB of script`, async (context) => {
  async function fetchedFor(html) {
    let fetched;
    const { page, messages } = await visit(html, { prepare: (page) => (fetched = watchScripts(page)) });
    await allDrawn(page);
    await untilBrightest(page, 1);
    assert.deepEqual(messages, []);
    return fetched();
  }
  // STL has the smallest reader.
  const forStl = await fetchedFor(
    showing('/mesh.stl').replace('src="/mesh', 'color="black" metalness="1" emissive="lime" $&'),
  );
  const forGlb = await fetchedFor(showing('/mesh.glb'));
  for (const src of Object.keys(FILES)) {
    const added = (await fetchedFor(showing(src))) - (src === '/a.glb' ? forGlb : forStl);
    context.diagnostic(`${src}: ${added.toFixed(1)} kB`);
    assert.ok(added <= MOST_KILOBYTES, `${src} adds ${added.toFixed(1)} kB`);
  }
  await fetchedFor(showing('/a.spz', preset('viewer')));
});
