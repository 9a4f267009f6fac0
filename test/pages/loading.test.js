import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { paint, square } from '../browser/support/markup.js';
import { allDrawn, colorOf, passFrames, SCRIPT, useSite } from './support.js';

const GREEN = [0, 255, 0];
const CANVAS = `<gl-canvas background="black">${square('color="lime"')}</gl-canvas>`;

/** Serves the packages that the ES modules import, as a bundler would find them. */
const routes = new Proxy(
  {},
  {
    get: (pages, path) =>
      path.startsWith('/node_modules/')
        ? readFileSync(new URL(`../..${path}`, import.meta.url))
        : pages[path],
  },
);
const IMPORT_MAP = `<script type="importmap">${JSON.stringify({
  imports: {
    '@lit/reactive-element': '/node_modules/@lit/reactive-element/reactive-element.js',
    'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
    'gl-matrix/': '/node_modules/gl-matrix/',
  },
})}</script>`;
const importing = (entry) => `<script type="module">import '/dist/esm/${entry}.js';</script>`;

const visit = useSite({ routes });

for (const [name, html] of Object.entries({
  'before the markup': SCRIPT + CANVAS,
  'after the markup': CANVAS + SCRIPT,
  twice: SCRIPT + CANVAS + SCRIPT,
  'as a module': IMPORT_MAP + importing('index') + CANVAS,
  'as the core alone': IMPORT_MAP + importing('core') + CANVAS,
  'as a classic script and as a module': IMPORT_MAP + SCRIPT + importing('index') + CANVAS,
})) {
  test(`the script works ${name}`, async () => {
    const { page, messages } = await visit(html);
    await allDrawn(page);
    assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
  });
}

test('the core says what it lacks, until the rest is imported', async () => {
  const effect = `<gl-effect>${paint('texture2D(u_source, vec2(.5)).grba', 'uniform sampler2D u_source;')}</gl-effect>`;
  const { page, messages } = await visit(
    `${IMPORT_MAP}${importing('core')}<gl-canvas>${square('color="lime"')}${effect}</gl-canvas>`,
  );
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), GREEN);
  assert.match(messages.join(), /<gl-effect>, which is not in this build.*gl-elements\.min\.js/);
  await page.evaluate(() => import('/dist/esm/index.js').then(() => {}));
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages.length], [[255, 0, 0], 1]);
});

test('the full script on a page that has bundled the core says why it cannot add a model', async () => {
  const { page, messages } = await visit(IMPORT_MAP + importing('core') + CANVAS);
  await page.addScriptTag({ url: '/dist/gl-elements.min.js' });
  await page.$eval('gl-canvas', (canvas) => canvas.append(document.createElement('gl-model')));
  await allDrawn(page);
  assert.equal(messages.length, 1);
  assert.match(messages[0], /<gl-model>, which is not in this build.*second copy/);
  assert.deepEqual(await colorOf(page), GREEN);
});

test('importing either entry in Node is harmless', async () => {
  const [all, core] = [await import('gl-elements'), await import('gl-elements/core')];
  assert.equal(typeof all.GlEffect, 'function');
  assert.equal(core.GlEffect, undefined);
  assert.equal(core.GlCanvas, all.GlCanvas);
});

test('properties set before the script loads are kept', async () => {
  const { page, messages } = await visit(`<gl-canvas><gl-mesh color="red"></gl-mesh></gl-canvas>
    <script>Object.assign(document.querySelector('gl-mesh'), { vertices: new Float32Array([0, 1, 0, -1, -1, 0, 1, -1, 0]), color: 'lime' })</script>
    ${SCRIPT}`);
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
});

/** Sends markup in the parts that "|" marks, and lets the page draw frames between them. */
async function stream(markup, { endsAtOnce = false } = {}) {
  let response;
  let onRequest;
  const requested = new Promise((resolve) => (onRequest = resolve));
  const { page, messages, loaded } = await visit((_, given) => onRequest((response = given)));
  await requested;
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
  response.write(`<!doctype html>${SCRIPT}<p>Streaming</p>`);
  const parts = markup.split('|');
  const last = endsAtOnce ? parts.pop() : '';
  for (const part of parts) {
    const text = part.match(/[^<>]*$/)[0];
    response.write(part);
    await page.waitForFunction(
      (end) => document.querySelector('gl-canvas')?.textContent.endsWith(end),
      {},
      text,
    );
    await passFrames(page, 3);
  }
  response.end(last);
  await loaded;
  await allDrawn(page);
  return { page, messages };
}

for (const [name, contents] of Object.entries({
  'in a script':
    '<gl-shader>|<script type="x-shader/x-fragment">void main() { gl_Frag|Color = vec4(0., 1., 0., 1.); }</script>|</gl-shader>',
  'in bare shader text': '<gl-shader>void main() { gl_Frag|Color = vec4(0., 1|., 0., 1.); }|</gl-shader>',
  'in a buffer':
    '<gl-mesh color="lime">|<gl-buffer layout="position:2">0 1, -|1 -1, 1| -1</gl-buffer></gl-mesh>',
  'before what an id names': `${square('shader="#later"')}|<gl-defs><gl-shader id="later">void main() {| gl_FragColor = vec4(0., 1., 0., 1.); }</gl-shader></gl-defs>`,
  'before a uniform':
    paint('vec4(u_tint, 1.)', 'uniform vec3 u_tint;') +
    '<b></b>|<gl-uniform name="u_tint" value="lime"></gl-uniform>',
})) {
  test(`HTML that streams in may split ${name}`, async () => {
    const { page, messages } = await stream(`<gl-canvas>${contents}</gl-canvas>`);
    assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
  });
}

test('a mesh that was wrong only until its last part streamed in is not reported', async () => {
  const { page, messages } = await stream(
    '<gl-canvas><gl-mesh color="lime" indices="0 1 2">|<gl-buffer layout="position:2">0 1, -1 -1, 1 -1</gl-buffer>',
    { endsAtOnce: true },
  );
  assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
});

test('a page may end on the script that a shader includes', async () => {
  const { page, messages } = await stream(
    `<gl-canvas><gl-shader><script type="x-shader/x-fragment">#include "#green"
    void main() { gl_FragColor = GREEN; }</script></gl-shader></gl-canvas>|<script id="green" type="x-shader/x-fragment">const vec4 GREEN = vec4(0, 1, 0, 1);</script>`,
  );
  assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
});

test('a misspelt tag is reported when the script came first', async () => {
  const { messages } = await stream('<gl-canvas>|<gl-mseh></gl-mseh></gl-canvas>');
  assert.equal(messages.length, 1);
  assert.match(messages[0], /Did you mean <gl-mesh>/);
});
