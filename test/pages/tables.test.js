import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allDrawn, chromiumOnly, SCRIPT, useSite } from './support.js';

const ROWS = 300_000;
const routes = { '/towns.csv': 'name;x;y\nNowhere;;0\nÅre;-0,5;0\nOslo;0,5;0\n' };
const visit = useSite({ routes });

const cloud = (size) => `${SCRIPT}<body style="margin: 0"><gl-canvas width="100" height="100">
  <gl-mesh mode="points" point-size="${size}"><gl-buffer src="/towns.csv"></gl-buffer></gl-mesh></gl-canvas>`;

test('a pointer event has the row of its point', async () => {
  const { page } = await visit(cloud(10));
  await allDrawn(page);
  await page.$eval('gl-mesh', (mesh) => {
    window.rows = [];
    for (const type of ['pointerdown', 'click'])
      mesh.addEventListener(type, ({ row }) => window.rows.push(row));
  });
  await page.mouse.click(25, 50);
  await page.mouse.click(75, 50);
  const [are, oslo] = [
    { name: 'Åre', x: -0.5, y: 0 },
    { name: 'Oslo', x: 0.5, y: 0 },
  ];
  assert.deepEqual(await page.evaluate(() => window.rows), [are, are, oslo, oslo]);
});

test('a large table holds at most twice its vertices', chromiumOnly('it reads the heap'), async () => {
  // The points lie outside the picture, which spares the rasteriser.
  const row = (_, i) => [3 + Math.sin(i), Math.cos(i), i / ROWS].map((number) => number.toFixed(6)).join();
  routes['/large.csv'] = `x,y,z\n${Array.from({ length: ROWS }, row).join('\n')}`;
  const { page } = await visit(cloud(1));
  const devTools = await page.createCDPSession();
  async function heapWith(src) {
    await page.$eval('gl-buffer', (buffer, src) => (buffer.src = src), src);
    await allDrawn(page);
    await devTools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devTools.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / (12 * ROWS);
  }
  // The first load leaves compiled code on the heap.
  await heapWith('/large.csv');
  const without = await heapWith('/towns.csv');
  const held = (await heapWith('/large.csv')) - without;
  assert.ok(held > 1 && held <= 2, `it holds ${held} times its vertices`);
});
