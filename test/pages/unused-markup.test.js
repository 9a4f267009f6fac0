// Without `debug`, markup that has no effect is pointed out only once the page has had time to complete it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { square } from '../browser/support/markup.js';
import { allDrawn, SCRIPT, useSite } from './support.js';

const visit = useSite();
const LOG = `<script>warnings = []; addEventListener('gl-warning', ({ detail }) => warnings.push(detail.message))</script>`;

test('what a page completes soon after it loads is not reported, and the rest is', async () => {
  const { page } = await visit(`${LOG}${SCRIPT}
    <gl-canvas><gl-mesh></gl-mesh><gl-late></gl-late><gl-mesh id="cloud"></gl-mesh></gl-canvas>
    <gl-canvas>void main() {}</gl-canvas>
    <script>
      addEventListener('load', () => setTimeout(() => {
        document.querySelector('gl-mesh').shape = 'box';
        customElements.define('gl-late', class extends HTMLElement {});
      }, 200));
    </script>`);
  await page.waitForFunction(() => globalThis.warnings.length, { timeout: 15_000 });
  await allDrawn(page);
  const warnings = await page.evaluate(() => globalThis.warnings);
  assert.equal(warnings.length, 1, warnings.join('\n'));
  assert.match(warnings[0], /^<gl-canvas>: .*GLSL/);
});

test("a page with nothing amiss fetches no checks, whatever its framework's attributes", async () => {
  const urls = [];
  const mesh = square(
    'id="a" class="b" style="color: red" data-v-1 _ngcontent-c aria-label="d" tabindex="0"',
  );
  const { page, messages } = await visit(`${SCRIPT}<gl-canvas debug role="img">${mesh}</gl-canvas>`, {
    prepare: (page) => page.on('request', (request) => urls.push(request.url())),
  });
  await page.$eval('gl-mesh', (element) => (element.color = 'red'));
  await allDrawn(page);
  assert.deepEqual([urls.filter((url) => url.includes('/chunks/')), messages], [[], []]);
});
