import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { fontBytes } from '../browser/support/web-font.js';
import { allDrawn, builtScript, SCRIPT, useSite } from './support.js';

const visit = useSite({ routes: { '/rings.ttf': Buffer.from(fontBytes()) } });

const namesIn = ({ name, children = [] }) => [name, ...children.flatMap(namesIn)];

test('a text in a web font takes a real click, and its code is at most 10 kB', async () => {
  const { page, messages } = await visit(`${SCRIPT}<body style="margin: 0">
    <style>@font-face { font-family: Rings; src: url(/rings.ttf) } gl-text { font-family: Rings }</style>
    <gl-canvas width="200" height="200"><gl-text size="1" onclick="window.hit = event.point">@@@</gl-text></gl-canvas>`);
  await allDrawn(page);
  // Three glyphs of this font span 1.74 ems.
  assert.ok(Math.abs((await page.$eval('gl-text', (text) => text.getBounds().size[0])) - 1.74) < 0.03);
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const chunks = urls.flatMap((url) => /chunks\/.*/.exec(url) ?? []);
  const sizeOf = (chunk) =>
    gzipSync(readFileSync(builtScript.replace(/[^/\\]*$/, chunk)), { level: 9 }).length;
  const size = chunks.reduce((sum, chunk) => sum + sizeOf(chunk), 0);
  assert.ok(size > 0 && size <= 10_000, `${chunks} are ${size} bytes`);

  await page.mouse.click(150, 110);
  const [x, y] = await page.evaluate('hit');
  assert.ok(Math.hypot(x - 0.5, y + 0.1) < 0.01, `the click was at ${[x, y]}`);

  assert.deepEqual(messages, []);
});

test('texts are in the accessibility tree, be they few or many, and off screen too', async () => {
  const many = Array.from({ length: 150 }, (_, i) => `<gl-text>Label ${i}</gl-text>`).join('');
  const { page } =
    await visit(`${SCRIPT}<gl-canvas aria-label="A sign"><gl-text>Open &amp; free</gl-text></gl-canvas>
    <gl-canvas style="margin-top: 9000px">${many}</gl-canvas>`);
  await page.waitForFunction(() =>
    document.querySelectorAll('gl-canvas')[1].shadowRoot.textContent.includes('149'),
  );
  const names = namesIn(await page.accessibility.snapshot({ interestingOnly: false }));
  for (const name of ['A sign', 'Open & free', 'Label 0', 'Label 149']) assert.ok(names.includes(name), name);
});
