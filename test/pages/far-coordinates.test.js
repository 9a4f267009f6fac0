import assert from 'node:assert/strict';
import { test } from 'node:test';
import { squareGlb } from '../browser/support/gltf-files.js';
import { allDrawn, SCRIPT, useSite } from './support.js';

const SITE = [431_200.123, 5_412_300.456, 0];
const visit = useSite({ routes: { '/far.glb': squareGlb(undefined, { translation: SITE }) } });

test('the built script picks a georeferenced model to the millimetre', async () => {
  const { page, messages } = await visit(
    `${SCRIPT}<gl-canvas width="100" height="100"><gl-camera></gl-camera><gl-model src="/far.glb"></gl-model></gl-canvas>`,
  );
  await allDrawn(page);
  const point = await page.$eval('gl-canvas', (canvas) => canvas.pick(50, 50).point);
  assert.ok(Math.hypot(...point.map((x, axis) => x - SITE[axis])) < 1e-3, `it is at ${point}`);
  assert.deepEqual(messages, []);
});
