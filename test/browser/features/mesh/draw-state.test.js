import { expect } from 'chai';
import { contextOf, drawAll, repeat, untilStill } from '../../support/canvases.js';
import { loseContext } from '../../support/gl-spy.js';
import { scene, stage, takeError, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
  readPixels,
  RED,
} from '../../support/pixels.js';
import { createContext, feed, finish, setUniforms, useProgram } from '../../support/raw-gl.js';

const TESTS = {
  never: 'NEVER',
  less: 'LESS',
  equal: 'EQUAL',
  'less-equal': 'LEQUAL',
  greater: 'GREATER',
  'not-equal': 'NOTEQUAL',
  'greater-equal': 'GEQUAL',
  always: 'ALWAYS',
};
const ACTIONS = {
  keep: 'KEEP',
  zero: 'ZERO',
  write: 'REPLACE',
  increment: 'INCR',
  decrement: 'DECR',
  invert: 'INVERT',
  'increment-wrap': 'INCR_WRAP',
  'decrement-wrap': 'DECR_WRAP',
};

/** Squares on a grid of whole pixels, each at a depth of its own. About a third are plain. */
function randomSquares(seed, isPickable) {
  const below = (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
  const oneOf = (list) => list[below(list.length)];
  const sometimes = (make) => (below(3) ? undefined : make());
  return Array.from({ length: 12 }, (_, i) => {
    const mesh = {
      position: [below(9) / 8 - 0.5, below(9) / 8 - 0.5, ((i * 5) % 12) / 16 - 0.3],
      color: [20 * i + 20, below(256), below(256)],
      opacity: 1,
    };
    if (!below(3)) return mesh;
    const action = () => oneOf(Object.keys(ACTIONS));
    return {
      ...mesh,
      opacity: isPickable ? 1 : oneOf([1, 1, 0.6]),
      depthTest: sometimes(() => oneOf(['off', ...Object.keys(TESTS)])),
      depthWrite: oneOf(['on', 'off']),
      colorWrite: sometimes(() => oneOf(isPickable ? ['off'] : ['off', 'rg', 'ba'])),
      rule: below(4) && {
        test: oneOf(['always', 'always', ...Object.keys(TESTS)]),
        reference: oneOf([0, 1, 1, 2, 255]),
        actions: [action(), action(), action()],
        masks: [oneOf([255, 255, 1]), oneOf([255, 255, 6])],
      },
    };
  });
}

function markupOf({ position, color, opacity, depthTest, depthWrite, colorWrite, rule }) {
  const [fail, depthFail, pass] = rule?.actions ?? [];
  const stencil =
    rule &&
    `${rule.test} ${rule.reference} ${pass}, fail ${fail}, depth-fail ${depthFail}, mask ${rule.masks[0]}, write-mask ${rule.masks[1]}`;
  const state = Object.entries({
    'depth-test': depthTest,
    'depth-write': depthWrite,
    'color-write': colorWrite,
    stencil,
  });
  const given = state.map(([name, value]) => (value ? `${name}="${value}"` : '')).join(' ');
  return square(`position="${position}" color="rgb(${color})" opacity="${opacity}" ${given}`);
}

/** Draws each list of squares in turn, in the order given, with one context. */
function drawRaw(lists) {
  const gl = createContext([64, 64], { antialias: false, stencil: true });
  useProgram(
    gl,
    'attribute vec2 corner; uniform vec3 place; void main() { gl_Position = vec4(corner + place.xy, -place.z, 1); }',
    'precision highp float; uniform vec4 color; void main() { gl_FragColor = color; }',
  );
  feed(
    gl,
    { corner: 2 },
    [0, 1, 2, 3].map((i) => [(i & 1) - 0.5, (i >> 1) - 0.5]),
  );
  for (const capability of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.BLEND]) gl.enable(capability);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(0, 0, 0, 1);
  const pictures = lists.map((squares) => {
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.stencilMask(255);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    for (const { position, color, opacity, depthTest, depthWrite, colorWrite = 'rgba', rule } of squares) {
      const {
        test = 'always',
        reference = 0,
        actions = ['keep', 'keep', 'keep'],
        masks = [255, 255],
      } = rule || {};
      gl.depthFunc(depthTest === 'off' ? gl.ALWAYS : gl[TESTS[depthTest ?? 'less-equal']]);
      gl.depthMask(depthWrite !== 'off');
      gl.colorMask(...[...'rgba'].map((channel) => colorWrite.includes(channel)));
      gl.stencilFunc(gl[TESTS[test]], reference, masks[0]);
      gl.stencilOp(...actions.map((action) => gl[ACTIONS[action]]));
      gl.stencilMask(masks[1]);
      setUniforms(gl, { place: position, color: [...color.map((part) => part / 255), opacity] });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    return readPixels(gl.canvas);
  });
  finish(gl);
  return pictures;
}

/** A software renderer compiles code for each state, so a usual run has few scenes. */
const seeded = (count, isPickable) =>
  Array.from({ length: testSettings.fuzzRuns ?? count }, (_, i) =>
    randomSquares(1234567 * (i + 1), isPickable),
  );

/** Red through a window in the middle, and blue around that. */
const WINDOW =
  square('stencil="write 1" color-write="off" depth-write="off"') +
  square('scale="2" position="0 0 -.5" color="red" stencil="equal 1"') +
  square('scale="2" position="0 0 .5" color="blue" stencil="not-equal 1"');

const WINDOW_PICTURE = square('scale="2" color="blue"') + square('color="red"');

describe('depth, stencil and colour state', () => {
  it('matches raw WebGL in document order, for random states among plain meshes', async () => {
    const lists = seeded(6, false);
    const wanted = drawRaw(lists);
    const canvas = await scene('');
    for (const [i, squares] of lists.entries()) {
      canvas.innerHTML = squares.map(markupOf).join('');
      expectSamePicture(await pictureOf(canvas), wanted[i], { tolerance: 2 });
    }
  });

  it('picks the mesh whose colour shows', async () => {
    const canvas = await scene('');
    for (const squares of seeded(3, true)) {
      canvas.innerHTML = squares.map(markupOf).join('');
      const picture = await pictureOf(canvas);
      const meshes = [...canvas.children];
      for (let y = 2; y < 64; y += 8)
        for (let x = 1; x < 64; x += 8)
          expect(meshes.indexOf(canvas.pick(x + 0.5, y + 0.5)?.element)).to.equal(
            pixelAt(picture, x, y)[0] / 20 - 1,
          );
    }
  });

  it('is alike in a drawn texture, under effects, in an export, in a shared context and after a lost one', async () => {
    const canvas = await scene(WINDOW_PICTURE);
    const wanted = await pictureOf(canvas);
    const copy = paint('texture2D(u_source, vUv)', 'uniform sampler2D u_source; varying vec2 vUv;');
    for (const markup of [
      `<gl-mesh shape="screen"><gl-texture>${WINDOW}</gl-texture></gl-mesh>`,
      `${WINDOW}<gl-effect high-range>${copy}</gl-effect>`,
      WINDOW,
    ]) {
      canvas.innerHTML = markup;
      expectSamePicture(await pictureOf(canvas), wanted, { tolerance: 1 });
    }
    const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width: 128, height: 128 })));
    expect(countPixels(exported, (red) => red === 255)).to.equal(64 * 64);
    const before = contextOf(canvas);
    loseContext(before);
    await until(
      async () => (await canvas.drawn(), canvas.shadowRoot.querySelector('canvas') !== before.canvas),
    );
    expectSamePicture(await pictureOf(canvas), wanted);

    const each = (i) =>
      `<gl-canvas width="64" height="64" antialias="off">${i % 2 ? WINDOW : WINDOW_PICTURE}</gl-canvas>`;
    const many = [...stage(repeat(5, each)).children];
    await drawAll(many);
    for (const other of many) expectSamePicture(await pictureOf(other), wanted);
    await untilStill(canvas, ...many);
  });

  it('sorts and peels the translucent meshes of each run, and keeps the stencil under a wide line', async () => {
    const run = (x) => `<gl-group position="${x} 0 0" scale=".8">
      ${square('color="red" opacity=".5" rotation="0 30 0"')}${square('color="lime" opacity=".5" rotation="0 -30 0"')}
      <gl-mesh mode="line-strip" vertices="-.4 -.9, 0 -.7, .4 -.9" line-width="6" opacity=".5"></gl-mesh></gl-group>`;
    const bar = 'scale="2 .2 1" position="0 .8 0" color="blue"';
    const canvas = await scene(run(-0.5) + run(0.5) + square(bar));
    const wanted = await pictureOf(canvas);
    const mask = (attributes) => square(`${attributes} color-write="off" depth-write="off"`);
    canvas.innerHTML = `${mask('scale="2" stencil="write 1"')}${run(-0.5)}${mask(`${bar} stencil="write 2"`)}${run(0.5)}
      ${square('scale="2" color="blue" depth-test="off" stencil="not-equal 1"')}`;
    expectSamePicture(await pictureOf(canvas), wanted, { tolerance: 1 });
  });

  it('draws neighbours of one state in one call, and a screen shape in its turn', async () => {
    const canvas = await scene(
      repeat(20, (i) => square(`position="${i / 100} 0 0" stencil="write"`)) +
        '<gl-mesh shape="screen" color="lime" stencil="equal"></gl-mesh><gl-mesh shape="screen" color="blue"></gl-mesh>',
    );
    expectColor(await colorAt(canvas), GREEN);
    expectColor(await colorAt(canvas, -0.9), BLUE);
    expect(canvas.stats.drawCalls).to.equal(3);
  });

  it('is live, takes WebGL’s words and var(), and keeps its last good value', async () => {
    const canvas = await scene(
      square('position="0 0 .5" color="red" stencil="GL_REPLACE 0x02"') + square('color="lime"'),
    );
    const mesh = canvas.lastElementChild;
    const shows = async (values, color) => {
      Object.assign(mesh, values);
      expectColor(await colorAt(canvas), color);
    };
    await shows({}, RED);
    await shows({ depthTest: false }, GREEN);
    await shows({ depthTest: 'gl.LEQUAL' }, RED);
    await shows({ depthTest: '>' }, GREEN);
    await shows({ stencil: '!=2' }, RED);
    await shows({ stencil: 'Not Equal 1' }, GREEN);
    await shows({ colorWrite: 'green, blue' }, [255, 255, 0]);
    await shows({ colorWrite: true, stencil: 'equal 3' }, RED);
    canvas.style.setProperty('--mark', '2');
    await shows({ stencil: 'equal var(--mark)' }, GREEN);
    for (const [values, ...words] of [
      [{ stencil: 'eqaul 3' }, 'stencil="eqaul 3"', '"equal"'],
      [{ stencil: 'equal 256' }, '0 to 255'],
      [{ stencil: '1' }, '"write 1"'],
      [{ stencil: 'equal less 1' }, 'only one of'],
      [{ stencil: null, depthTest: 'nearer' }, 'depth-test="nearer"'],
      [{ depthTest: 'off', colorWrite: 'x' }, 'color-write="x"'],
    ]) {
      await shows(values, GREEN);
      expect(takeError('invalid-value', ...words).element).to.equal(mesh);
    }
    await shows({ depthTest: null, colorWrite: null }, RED);
  });

  it('casts no shadow from a mask, an overlay or a masked mesh, unless told to', async () => {
    const canvas = await scene(`<gl-camera position="0 0 3"></gl-camera>
      <gl-light position="4 0 1" intensity="9" shadows softness="0"></gl-light>
      <gl-mesh shape="plane" scale="9"></gl-mesh><gl-mesh shape="box" position="2 0 .5" scale=".5"></gl-mesh>`);
    const caster = canvas.lastElementChild;
    const none = { colorWrite: null, depthTest: null, depthWrite: null, stencil: null, castShadow: null };
    for (const [values, casts] of [
      [{ stencil: 'write 1' }, true],
      [{ depthWrite: 'off' }, true],
      [{ depthTest: 'off' }, false],
      [{ stencil: 'equal 1' }, false],
      [{ colorWrite: 'off' }, false],
      [{ colorWrite: 'off', castShadow: 'on' }, true],
    ]) {
      Object.assign(caster, none, values);
      expect((await colorAt(canvas))[0] < 60, JSON.stringify(values)).to.equal(casts);
    }
  });

  it('hides a label behind an unseen occluder, and not behind a mask', async () => {
    const canvas = await scene(
      `${square('position="0 0 .5" color-write="off"')}<gl-label position="0 0 0">A</gl-label>`,
    );
    const label = canvas.lastElementChild;
    await until(() => label.hasAttribute('occluded'));
    canvas.firstElementChild.depthWrite = 'off';
    await until(() => !label.hasAttribute('occluded'));
  });

  it('outlines a masked mesh where it shows', async () => {
    const outline = '<gl-effect type="outline" for="#shown" color="lime"></gl-effect>';
    const canvas = await scene(square('id="shown" color="red"') + outline);
    const wanted = await pictureOf(canvas);
    expectColor(pixelAt(wanted, 2, 2), BLACK);
    canvas.innerHTML = `${square('stencil="write" color-write="off"')}${square('id="shown" color="red" scale="1.5" stencil="equal"')}${outline}`;
    expectSamePicture(await pictureOf(canvas), wanted);
  });
});
