// A preset draws what it can reach exactly as the whole library does, and says what it cannot reach.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { squareGlb } from '../browser/support/gltf-files.js';
import { paint, square } from '../browser/support/markup.js';
import { allDrawn, colorOf, passFrames, preset, screenshot, SCRIPT, useSite } from './support.js';

const image = PNG.sync.write({ width: 2, height: 1, data: Buffer.from([0, 255, 0, 255, 255, 0, 255, 255]) });
const ADD_ON = 'GlElements.use({ shapes: { kite: () => ({ vertices: [0, 1, 0, -1, -1, 0, 1, -1, 0] }) } })';
const visit = useSite({
  routes: {
    '/two.png': image,
    '/slow-add-on.js': (_, response) =>
      setTimeout(() => response.writeHead(200, { 'content-type': 'text/javascript' }).end(ADD_ON), 300),
    '/square.glb': squareGlb([1, 0.5, 0, 1]),
    '/uv.frag': 'varying vec2 vUv; void main() { gl_FragColor = vec4(vUv, 0, 1); }',
  },
});

const CAMERA = '<gl-camera position="1 1 3" controls></gl-camera>';
const MODEL = '<gl-model src="/square.glb"></gl-model>';
const sampling = (name) =>
  paint(`texture2D(${name}, vUv).gbra`, `uniform sampler2D ${name}; varying vec2 vUv;`);

const SHADERS = {
  'a file': '<gl-shader fragment-src="/uv.frag"></gl-shader>',
  'an image': `<gl-texture src="/two.png"></gl-texture>${sampling('u_map')}`,
  'a drawn texture': `<gl-texture name="u_a"><gl-shader fragment-src="/uv.frag"></gl-shader></gl-texture>${sampling('u_a')}`,
  'an empty channel':
    '<gl-shader>void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p) + vec4(p / iResolution.xy, 0, 1); }</gl-shader>',
  bindings: `${paint('vec4(u_a * u_b, 1)', 'uniform vec3 u_a; uniform float u_b;')}<input id="b" type="hidden" value=".8">
    <gl-uniform name="u_a" value="var(--tint)"></gl-uniform><gl-uniform name="u_b" input="#b"></gl-uniform>`,
};
const EFFECT = {
  'an effect': `<gl-shader fragment-src="/uv.frag"></gl-shader><gl-effect>${sampling('u_source')}</gl-effect>`,
};
const MESHES = {
  'lights and controls': `${CAMERA}<gl-light shadows intensity="3"></gl-light><gl-mesh shape="torus" color="var(--tint)"></gl-mesh>`,
  'a shader by id': `${square('shader="#s"')}<gl-defs><gl-shader id="s" fragment-src="/uv.frag"></gl-shader></gl-defs>`,
  'a texture and a veil': `${CAMERA}<gl-group><gl-mesh shape="box" opacity=".6"><gl-texture src="/two.png"></gl-texture></gl-mesh></gl-group>`,
  'a buffer and wide lines':
    '<gl-mesh mode="line-loop" line-width="6"><gl-buffer layout="position:2">0 .8 -.8 -.8 .8 -.8</gl-buffer></gl-mesh>',
};
const MODELS = {
  'an animation': `${CAMERA}<gl-model src="/square.glb"><gl-animate attribute="scale" from=".5" to="2" delay="-.5s"></gl-animate></gl-model>`,
  'a label': `${CAMERA}${MODEL}<gl-label>Here</gl-label>`,
};

const canvas = (contents) =>
  `<gl-canvas paused background="black" style="--tint: orange">${contents}</gl-canvas>`;

async function pictureWith(script, contents) {
  const { page, messages } = await visit(script + canvas(contents));
  await allDrawn(page);
  assert.deepEqual(messages, []);
  return (await screenshot(await page.$('gl-canvas'))).data;
}

for (const [name, scenes] of Object.entries({
  shader: { ...SHADERS, ...EFFECT },
  mesh: { 'a full-canvas shader': SHADERS['a drawn texture'], ...MESHES },
  viewer: { ...MODELS, ...EFFECT, 'shapes and lights': MESHES['lights and controls'] },
})) {
  for (const [what, contents] of Object.entries(scenes)) {
    test(`the ${name} preset draws ${what} as the whole library does`, async () => {
      const wanted = await pictureWith(SCRIPT, contents);
      assert.ok(
        wanted.some((value, i) => i % 4 < 3 && value > 100),
        'nothing was drawn',
      );
      assert.ok(wanted.equals(await pictureWith(preset(name), contents)));
    });
  }
}

test('a mesh is never drawn without a shader whose tag is on its way', async () => {
  const { page } = await visit(`${preset('mesh')}<gl-canvas background="blue"></gl-canvas>`);
  await allDrawn(page);
  const held = [];
  let answer = (request) => held.push(request);
  await page.setRequestInterception(true);
  page.on('request', (request) => answer(request));
  await page.$eval(
    'gl-canvas',
    (canvas, html) => (canvas.innerHTML = html),
    square('', paint('vec4(0, 1, 0, 1)')),
  );
  await passFrames(page, 10);
  assert.deepEqual(await colorOf(page), [0, 0, 255]);
  held.forEach((answer = (request) => request.continue()));
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), [0, 255, 0]);
});

test('the viewer picks', async () => {
  const { page } = await visit(preset('viewer') + canvas(CAMERA + MODEL));
  await allDrawn(page);
  assert.equal(await page.$eval('gl-canvas', (canvas) => canvas.pick(150, 75).element.localName), 'gl-model');
});

for (const [name, tag] of [
  ['shader', 'gl-mesh'],
  ['mesh', 'gl-model'],
]) {
  test(`the ${name} preset names the script that has <${tag}>`, async () => {
    const { page, messages } = await visit(preset(name) + canvas(`<${tag}></${tag}>`));
    await allDrawn(page);
    assert.equal(messages.length, 1);
    assert.match(messages[0], RegExp(`<${tag}>, which is not in this build.*gl-elements\\.min\\.js`));
  });
}

test('the global has the public names and no others', async () => {
  const { page } = await visit(SCRIPT);
  const names = Object.keys({ ...(await import('gl-elements')), ...(await import('gl-elements/extend')) });
  assert.deepEqual(await page.evaluate(() => Object.keys(GlElements).sort()), names.sort());
});

test('an add-on in a later module causes no error, and works with a preset', async () => {
  const { page, messages } =
    await visit(`${preset('mesh')}${canvas('<gl-mesh shape="kite" shading="unlit" color="lime"></gl-mesh>')}
    <script type="module" src="/slow-add-on.js"></script>`);
  await allDrawn(page);
  assert.deepEqual([await colorOf(page), messages], [[0, 255, 0], []]);
});
