// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allDrawn, colorOf, preset, SCRIPT, useSite } from './support.js';

const NAMES = [
  'script',
  'handler',
  'sheet',
  'import',
  'font',
  'paint',
  'image',
  'use',
  'frame',
  'entity',
  'dtd',
];

const FILE = `<?xml version="1.0"?>
<?xml-stylesheet href="/outside/sheet"?>
<!DOCTYPE svg SYSTEM "/outside/dtd" [<!ENTITY outside SYSTEM "/outside/entity">]>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" onload="fetch('/outside/handler')">
  <style>@import url(/outside/import); @font-face { font-family: f; src: url(/outside/font) } .a { fill: lime }</style>
  <script>fetch('/outside/script')</script><script href="/outside/script"/><desc>&outside;</desc>
  <rect class="a" style="stroke: url(/outside/paint#a)" width="10" height="10"/>
  <image href="/outside/image" onerror="fetch('/outside/handler')"/><use href="/outside/use#a"/>
  <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="/outside/frame"/></foreignObject>
</svg>`;

let requested = [];
const routes = { '/logo.svg': FILE };
for (const name of NAMES)
  routes[`/outside/${name}`] = (_, response) => (requested.push(name), response.end());

const visit = useSite({ routes });

const MESH =
  '<gl-canvas width="60"><gl-mesh shape="extrude" src="/logo.svg" shading="unlit"></gl-mesh></gl-canvas>';
const STRICT = `<meta http-equiv="content-security-policy" content="default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'">`;

test('the file makes requests when the browser shows it as a document', async () => {
  const { page } = await visit('<iframe src="/logo.svg"></iframe>');
  await page.waitForNetworkIdle({ idleTime: 100 });
  for (const name of ['script', 'import', 'image']) assert.ok(requested.includes(name), name);
});

for (const [name, head] of [
  ['with no policy', SCRIPT],
  ['under a strict policy', STRICT + preset('mesh')],
]) {
  test(`an extruded file runs and loads nothing, ${name}`, async () => {
    requested = [];
    const prepare = (page) =>
      page.evaluateOnNewDocument(() =>
        addEventListener('securitypolicyviolation', (event) => console.log(event.violatedDirective)),
      );
    const { page, messages } = await visit(head + MESH, { prepare });
    await allDrawn(page);
    await page.waitForNetworkIdle({ idleTime: 100 });
    assert.deepEqual(await colorOf(page), [0, 255, 0]);
    assert.deepEqual(requested, []);
    assert.equal(messages.length, 1, messages.join('\n'));
    assert.match(messages[0], /another file.*an image/);
  });
}
