import { expect } from 'chai';
import { contextOf, innerCanvas, untilStill } from '../../support/canvases.js';
import { liveObjects, loseContext } from '../../support/gl-spy.js';
import { frames, scene, takeError, takeWarnings, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  matchingShare,
  pictureOf,
  pixelAt,
  shown,
} from '../../support/pixels.js';
import { authors, builtIn, FACING, glass, lamp, neon, reading, toByte, TYPES } from './effect-scenes.js';

const SOLID = `<gl-camera position="1 1.5 4"></gl-camera>
  <gl-mesh shape="torus" color="tomato"></gl-mesh>
  <gl-mesh shape="box" shading="unlit" scale=".5" position="-1 1 0"></gl-mesh>
  ${neon([6, 2, 0.5], 'scale=".3" position="1 .8 -.5" rotation="0 0 20"')}
  ${lamp([0.2, 3, 0.5], 'scale=".5" position="-1 0 0" rotation="0 0 30"')}`;

const BLENDED = `${SOLID}
  ${square('color="blue" opacity=".5" position="-.6 .2 1"')}
  ${square('color="#852" blend="add" scale=".6" position=".2 0 1.2"')}
  ${square('color="#cf8" blend="multiply" scale=".6" position="-.8 0 1.4"')}`;

const GLASS_AND_GROUND = `${SOLID}<gl-ground></gl-ground>${glass('scale=".4" position=".9 .7 .4"')}`;

describe('built-in effects', () => {
  for (const [attributes, contents, types] of [
    ['background="white"', BLENDED, ['bloom']],
    ['background="transparent" exposure="2" tone-mapping="aces"', GLASS_AND_GROUND, ['bloom']],
    ['background="#2468" tone-mapping="agx"', SOLID, TYPES],
    ['antialias="off" tone-mapping="none" exposure=".5"', SOLID, ['bloom']],
  ])
    it(`leave the picture as it was at intensity 0, with ${attributes}`, async () => {
      const canvas = await scene(contents, `${attributes} antialias="on"`);
      const plain = await pictureOf(canvas);
      // Reading a canvas back divides by alpha, so it is the premultiplied colour that is compared.
      const premultiplied = ({ data, ...size }) => ({
        ...size,
        data: data.map((byte, i) => (i % 4 === 3 ? byte : (byte * data[i | 3]) / 255)),
      });
      canvas.insertAdjacentHTML('beforeend', types.map((type) => builtIn(type, 'intensity="0"')).join(''));
      expectSamePicture(premultiplied(await pictureOf(canvas)), premultiplied(plain), { tolerance: 1 });
      canvas.querySelector('gl-effect').intensity = 3;
      expect(matchingShare(await pictureOf(canvas), plain, 2)).to.be.below(0.995);
    });

  it('rest, come back after a lost context, and free what they held', async () => {
    const canvas = await scene(FACING + lamp([4, 4, 4], 'scale=".4"'), 'antialias="on"');
    const [plain, before] = [await pictureOf(canvas), liveObjects()];
    canvas.insertAdjacentHTML('beforeend', TYPES.map((type) => builtIn(type)).join(''));
    const picture = await pictureOf(canvas);
    await untilStill(canvas);
    const lost = contextOf(canvas);
    loseContext(lost);
    await until(() => innerCanvas(canvas) && contextOf(canvas) !== lost);
    expectSamePicture(await pictureOf(canvas), picture);
    for (const effect of canvas.querySelectorAll('gl-effect')) effect.remove();
    expectSamePicture(await pictureOf(canvas), plain);
    await frames(2);
    expect(liveObjects()).to.deep.equal(before);
  });

  it("run in document order among authors' effects", async () => {
    const halo = async (effects) =>
      colorAt(await scene(FACING + lamp([8, 0, 0], 'scale=".4"') + effects), 0.3, 0);
    const [red] = await halo(builtIn('bloom'));
    expect(red).to.be.above(60);
    expectColor(await halo(builtIn('bloom') + authors('t.grba')), [0, red, 0]);
    expectColor(await halo(authors('t') + builtIn('bloom')), [red, 0, 0]);
    expectColor(await halo(authors('vec4(0, 0, 0, 1)') + builtIn('bloom')), [0, 0, 0]);
    expectColor(await halo(authors('t.grba', 'high-range') + builtIn('bloom')), [0, red, 0], 2);
    expectColor(await halo(builtIn('depth-of-field') + builtIn('bloom')), [red, 0, 0], 2);
  });

  it('name their mistakes', async () => {
    await scene(builtIn('blom'));
    takeError('invalid-value', 'bloom');
    await scene(`<gl-camera id="eye"></gl-camera>${builtIn('depth-of-field', 'focus="#eye"')}`);
    takeError('wrong-reference', 'focus="#eye"');
    await scene(`<gl-effect type="bloom">${reading('t')}</gl-effect>`, 'debug');
    expect(takeWarnings().join()).to.include('does nothing');
  });
});

describe("authors' effects", () => {
  const eighth = 'vec4(t.rgb / 8., 1)';

  it('read linear light above 1 only if they ask', async () => {
    const canvas = await scene(FACING + neon([6, 2, 0.5]) + authors(eighth, 'high-range'));
    expectColor(
      await colorAt(canvas),
      [6, 2, 0.5].map((light) => toByte(light / 8)),
      2,
    );
    canvas.exposure = 0.5;
    expectColor(
      await colorAt(canvas),
      [3, 1, 0.25].map((light) => toByte(light / 8)),
      2,
    );
    canvas.lastChild.highRange = false;
    expect((await colorAt(canvas))[0]).to.be.within(29, 32);
  });

  it('hand on light above 1, and change nothing by copying it', async () => {
    const canvas = await scene(
      FACING +
        square('color="#808080" shading="unlit"') +
        authors('vec4(t.rgb * 40., 1)', 'high-range') +
        authors('vec4(t.rgb / 40., 1)', 'high-range'),
    );
    expectColor(await colorAt(canvas), [128, 128, 128]);
    const whole = await scene(SOLID, 'background="white" antialias="on"');
    const plain = await pictureOf(whole);
    whole.insertAdjacentHTML('beforeend', authors('t', 'high-range'));
    expectSamePicture(await pictureOf(whole), plain, { tolerance: 1 });
  });

  it('draw at their scale, in the middle of a chain and at its end', async () => {
    const sizes = paint(
      'vec4(u_resolution.x, u_sourceSize.x, texture2D(u_source, vec2(.5)).r * 255., 255) / 255.',
      'uniform sampler2D u_source; uniform vec2 u_resolution, u_sourceSize;',
    );
    const canvas = await scene(
      `<gl-effect scale="50%">${sizes}</gl-effect><gl-effect scale=".25">${sizes}</gl-effect>`,
    );
    expectColor(await colorAt(canvas, 0.9, 0.9), [16, 32, 32], 0);
    canvas.lastChild.scale = null;
    expectColor(await colorAt(canvas, 0.9, 0.9), [64, 32, 32], 0);
  });

  it('hold smaller passes that read the picture so far', async () => {
    const canvas =
      await scene(`${FACING}${square('color="red" shading="unlit" scale="4" position="-2.5 0 0"')}${authors('t.grba')}
      <gl-effect>
        <gl-texture name="u_second" scale=".125">${paint('texture2D(u_first, vUv).rbga', 'uniform sampler2D u_first; varying vec2 vUv;')}</gl-texture>
        <gl-texture name="u_first" scale=".125">${reading('t')}</gl-texture>
        ${paint('texture2D(u_second, vUv)', 'uniform sampler2D u_second; varying vec2 vUv;')}
      </gl-effect>`);
    // The edge is at pixel 16, and enlarging 8 texels makes it a ramp of 8 pixels.
    const expectRamp = (edge) => {
      for (let x = 0; x < 64; x++)
        expectColor(
          pixelAt(shown(canvas), x, 32),
          [0, 0, 255 * Math.min(Math.max((edge + 3.5 - x) / 8, 0), 1)],
          2,
        );
    };
    expectRamp(16);
    canvas.querySelector('gl-mesh').position = '-2 0 0';
    await canvas.drawn();
    expectRamp(32);
  });

  it('give the high range to those passes too', async () => {
    const canvas = await scene(`${FACING}${lamp([4, 2, 0], 'scale="4"')}<gl-effect high-range>
      <gl-texture name="u_small" scale=".5">${reading('t')}</gl-texture>
      ${paint('vec4(texture2D(u_small, vec2(.5)).rgb / 8., 1)', 'uniform sampler2D u_small;')}</gl-effect>`);
    expectColor(await colorAt(canvas), [toByte(0.5), toByte(0.25), 0], 2);
  });
});
