import assert from 'node:assert/strict';
import { test } from 'node:test';
import { square } from '../browser/support/markup.js';
import { allDrawn, colorOf, SCRIPT, useSite } from './support.js';

// The limit that Chrome has on Android.
const visit = useSite({ args: ['--max-active-webgl-contexts=8'] });

test("with eight contexts for the page, two of another library's outlive twenty canvases", async () => {
  const canvas = (_, i) =>
    `<gl-canvas width="40" antialias="${i % 2 ? 'on' : 'off'}">${square('color="teal"')}</gl-canvas>`;
  const { page, messages } = await visit(
    `<script>others = [0, 1].map(() => document.createElement('canvas').getContext('webgl'))</script>
    ${SCRIPT}${Array.from({ length: 20 }, canvas).join('')}`,
  );
  await allDrawn(page);
  await page.$$eval('gl-canvas', (all) => all.forEach((each, i) => (each.antialias = i % 2 ? 'off' : 'on')));
  await allDrawn(page);
  assert.deepEqual(await page.evaluate('others.map((gl) => gl.isContextLost())'), [false, false]);
  for (const which of ['first', 'last'])
    assert.deepEqual(await colorOf(page, `gl-canvas:${which}-of-type`), [0, 128, 128]);
  assert.deepEqual(messages, []);
});
