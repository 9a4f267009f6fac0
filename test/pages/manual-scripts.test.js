// Runs the manual's plain JavaScript and CSS, each block on a page that has what it names.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paint } from '../browser/support/markup.js';
import { BLACK, RED, WHITE } from '../browser/support/pixels.js';
import { byMark, plainExamples } from './manual-examples.js';
import { allDrawn, colorOf, SCRIPT, useSite } from './support.js';

const visit = useSite();

/** Opens a canvas. Ids are the examples' variables, and `run` gives the value of an expression after their code. */
async function open(contents, style = '') {
  const { page, messages } = await visit(
    `${SCRIPT}<style>${style}</style><gl-canvas id="canvas" background="black">${contents}</gl-canvas>`,
  );
  await allDrawn(page);
  return {
    page,
    messages,
    run: (code, result) => page.evaluate(`(async () => { ${code}\nreturn ${result}; })()`),
    color: () => allDrawn(page).then(() => colorOf(page)),
  };
}

/** By a piece of the example's text. */
const TESTS = {
  async "addEventListener('gl-error'"(code) {
    const { run, messages } = await open('<gl-mesh id="mesh" shape="box"></gl-mesh>');
    await run(`${code} mesh.color = 'reed'; await canvas.drawn();`);
    assert.match(messages.join('\n'), /^log: invalid-value .*reed/m);
  },
  async 'localStorage.view'(code) {
    const { page, run } = await open(
      '<gl-camera id="camera" controls></gl-camera><gl-mesh shape="box"></gl-mesh>',
    );
    await run(code);
    await page.focus('gl-canvas');
    await page.keyboard.press('ArrowRight');
    await allDrawn(page);
    const yaw = await run('', 'camera.getView().yaw');
    assert.ok(Math.abs(yaw) > 1, `the key turned the camera to ${yaw}`);
    await page.reload();
    await allDrawn(page);
    assert.ok(Math.abs((await run(code, 'camera.getView().yaw')) - yaw) < 1e-3);
  },
  async 'canvas.pick('(code) {
    const { run } = await open(
      '<gl-mesh shape="plane" position="0 0 .25"></gl-mesh><gl-group id="marker"></gl-group>',
    );
    const place = await run(code, 'Array.from(marker.position, (x) => x.toFixed(3))');
    assert.deepEqual(
      place,
      [120 / 150 - 1, 1 - 80 / 75, 0.25].map((x) => x.toFixed(3)),
    );
  },
  async 'mesh.vertices = floats'(code) {
    const { run, color } = await open('<gl-mesh id="mesh"></gl-mesh>');
    // It has an area only once its first number has changed.
    await run(`const floats = Float32Array.of(-2, -2, 0, -2, -4, 0, -2, 2, 0); ${code}`);
    assert.deepEqual(await color(), WHITE);
  },
  async 'canvas.toBlob('(code) {
    const { run } = await open('<gl-mesh shape="box"></gl-mesh>');
    const facts = '[blob.type, (await createImageBitmap(blob)).height, recorder.stream.active]';
    assert.deepEqual(await run(code, facts), ['image/jpeg', 1920, true]);
  },
  async 'mesh.uniforms ='(code) {
    const declarations =
      'struct Lamp { vec3 color; float power; }; uniform Lamp lamps[1]; uniform float weights[2];';
    const shader = paint('vec4(lamps[0].color * lamps[0].power * weights[1], 1)', declarations);
    const { run, color } = await open(`<gl-mesh id="mesh" shape="plane">${shader}</gl-mesh>`);
    await run(`const weights = [0, .5]; ${code}`);
    assert.deepEqual(await color(), [255, 215, 0]);
  },
  async 'texture.source = heights'(code) {
    const shader = paint('vec4(texture2D(map, vec2(0)).rgb, 1)', 'uniform sampler2D map;');
    const { run, color } = await open(`<gl-texture id="texture" name="map"></gl-texture>${shader}`);
    await run(`const heights = new Float32Array(256 * 256); ${code}`);
    assert.deepEqual(await color(), WHITE);
  },
  async '--glow'(code) {
    const uniform = '<gl-uniform name="glow" value="var(--glow)"></gl-uniform>';
    const { page, run, color } = await open(
      uniform + paint('vec4(glow, 0, 0, 1)', 'uniform float glow;'),
      code,
    );
    await page.mouse.move(700, 500);
    assert.deepEqual(await color(), BLACK);
    await run("window.ended = new Promise((resolve) => canvas.addEventListener('transitionend', resolve));");
    await page.hover('gl-canvas');
    await run('await ended;');
    assert.deepEqual(await color(), RED);
  },
  async ':not(:defined)'(code) {
    const { page } = await visit(`<style>${code}</style><gl-canvas><gl-shader>text</gl-shader></gl-canvas>`);
    const look = () =>
      page.$eval('gl-canvas', (canvas) => [canvas.offsetWidth, canvas.offsetHeight, canvas.innerText]);
    const before = await look();
    await page.addScriptTag({ url: '/dist/gl-elements.min.js' });
    assert.deepEqual(await look(), before);
  },
  async 'header gl-canvas'(code) {
    const { page } = await visit(`${SCRIPT}<style>${code}</style>
      <header><h1>Hello</h1><gl-canvas>${paint('vec4(1, 0, 0, 1)')}</gl-canvas></header>`);
    await allDrawn(page);
    assert.deepEqual(await colorOf(page, 'header'), RED);
    const onTop = await page.$eval('h1', (headline) => {
      const { x, y } = headline.getBoundingClientRect();
      return headline.ownerDocument.elementFromPoint(x + 5, y + 5).localName;
    });
    assert.equal(onTop, 'h1');
  },
};

for (const [mark, code] of Object.entries(byMark(plainExamples, Object.keys(TESTS))))
  test(`the manual's example with ${mark} does what it says`, () => TESTS[mark](code));
