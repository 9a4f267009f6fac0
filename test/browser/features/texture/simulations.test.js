// What a texture that feeds back holds: its precision, and its state across a resize and under reduced motion.

import { expect } from 'chai';
import { isPhone } from '../../support/browser.js';
import { untilStill } from '../../support/canvases.js';
import { scene } from '../../support/harness.js';
import { paint, shader } from '../../support/markup.js';
import { BLACK, colorAt, expectColor, GREEN, pixelAtClip, readPixels, RED } from '../../support/pixels.js';
import { preferReducedMotion } from '../../support/reduced-motion.js';

const toy = (body) => shader({ fragment: `void mainImage(out vec4 o, vec2 p) { ${body} }` });
const buffer = (contents, attributes = '') =>
  `<gl-texture name="iChannel0" ${attributes}>${contents}</gl-texture>`;
const HERE = 'texelFetch(iChannel0, ivec2(p), 0)';
const IMAGE = toy(`o = ${HERE};`);

describe('a Shadertoy buffer with no format', () => {
  it('lets a trail fade to nothing', async () => {
    const trail = buffer(toy(`o = iFrame == 0 ? vec4(.1) : .98 * ${HERE};`));
    const canvas = await scene(trail + IMAGE, 'paused width="4" height="4"');
    for (let i = 0; i < 220; i++) void canvas.step();
    expectColor(await colorAt(canvas), BLACK, 0);
  });

  it('holds any number, and only bytes if it asks for rgba8', async () => {
    const value = isPhone ? '-1000.5' : '-16777215.';
    const canvas = await scene(
      buffer(toy(`o = vec4(${value});`)) + toy(`o = vec4(0, ${HERE}.a == ${value}, 0, 1);`),
    );
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.format = 'rgba8';
    expectColor(await colorAt(canvas), BLACK);
  });
});

describe('across a resize', () => {
  const HALVES = paint(
    'frame == 0 ? vec4(vUv.x < .5, vUv.x > .5, 0, 1) : texture2D(iChannel0, vUv)',
    'uniform int frame; varying vec2 vUv;',
  );

  for (const [name, keeper] of Object.entries({
    mainImage: toy('o = iFrame == 0 ? floor(p).xyxy / 255. : texture(iChannel0, p / iResolution.xy);'),
    gl_FragCoord: paint(
      'iFrame == 0 ? floor(gl_FragCoord).xyxy / 255. : texture2D(iChannel0, gl_FragCoord.xy / iResolution.xy)',
    ),
  })) {
    it(`state that is written by ${name} stays in its texels`, async () => {
      const read = toy(
        'o = vec4(texelFetch(iChannel0, ivec2(4, 9), 0).rg, texelFetch(iChannel0, ivec2(50, 0), 0).r, 1);',
      );
      const canvas = await scene(buffer(keeper, 'format="float16" filter="nearest"') + read, 'paused');
      await canvas.step();
      for (const [width, height, last] of [
        [128, 100, 50],
        [40, 20, 0],
        [64, 64, 0],
      ]) {
        Object.assign(canvas, { width, height });
        expectColor(await colorAt(canvas), [4, 9, last], 0);
        await canvas.step();
        expectColor(await colorAt(canvas), [4, 9, last], 0);
      }
    });
  }

  it('a picture that is written by uv is stretched', async () => {
    const canvas = await scene(buffer(HALVES) + IMAGE, 'paused');
    await canvas.step();
    canvas.width = 200;
    expectColor(await colorAt(canvas, -0.1, 0), RED);
    expectColor(await colorAt(canvas, 0.9, 0), GREEN);
  });

  it('an export at another size shows what is on screen, where state is kept in texels', async () => {
    const keeper = toy(`o = iFrame == 0 ? vec4(floor(p) == vec2(4, 9)) : ${HERE};`);
    const disc = toy(`float radius = 20. * texelFetch(iChannel0, ivec2(4, 9), 0).r * iResolution.y / 64.;
      o = distance(p, iResolution.xy / 2.) < radius ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);`);
    const canvas = await scene(buffer(keeper, 'format="float16"') + disc, 'paused');
    await canvas.step();
    for (const [width, height] of [
      [256, 256],
      [16, 16],
      [128, 256],
    ]) {
      const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width, height })));
      expect([exported.width, exported.height]).to.deep.equal([width, height]);
      expectColor(pixelAtClip(exported, (0.4 * height) / width, 0), GREEN);
      expectColor(pixelAtClip(exported, 0, 0.9), RED);
      // The disc stays round, and so reaches past the sides of a narrow picture.
      expectColor(pixelAtClip(exported, 0.9, 0), width < height ? GREEN : RED);
    }
  });

  it('an export has all of its pixels drawn, if such a buffer has a size of its own', async () => {
    const keeper = buffer(toy(`o = ${HERE};`), 'width="8" height="8" format="float16"');
    const canvas = await scene(keeper + toy(`o = ${HERE} + vec4(0, iResolution.x == 256., 0, 1);`), 'paused');
    await canvas.step();
    const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width: 256 })));
    expectColor(pixelAtClip(exported, 0, 0), GREEN);
  });

  it('an export at another size is filled by a buffer, which then carries on as it was', async () => {
    const halves = toy(`o = iFrame == 0 ? vec4(p.x < 32., p.x > 32., 0, 1) : ${HERE};`);
    const canvas = await scene(buffer(halves, 'format="rgba8"') + IMAGE, 'paused');
    await canvas.step();
    const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width: 256, height: 256 })));
    expectColor(pixelAtClip(exported, -0.1, 0.9), RED);
    expectColor(pixelAtClip(exported, 0.9, 0.9), GREEN);
    canvas.width = 256;
    expectColor(await colorAt(canvas, -0.6, 0), GREEN);
    expectColor(await colorAt(canvas, 0.9, 0), BLACK);
  });
});

describe('under reduced motion', () => {
  beforeEach(preferReducedMotion);
  const GROWING =
    buffer(toy(`o = ${HERE} + float(iFrame > 0) * vec4(2, 0, 0, 0) / 255.;`), 'format="rgba8"') + IMAGE;

  it('a picture that builds up is shown as it is after a second, and nothing before that', async () => {
    const frames = [];
    const note = ({ detail }) => frames.push(detail.frame);
    window.addEventListener('gl-frame', note, true);
    const canvas = await scene(GROWING);
    expectColor(await colorAt(canvas), [120, 0, 0], 0);
    canvas.background = 'blue';
    await untilStill(canvas);
    window.removeEventListener('gl-frame', note, true);
    expectColor(await colorAt(canvas), [120, 0, 0], 0);
    expect([...new Set(frames)]).to.deep.equal([60]);
    canvas.time = 0;
    expectColor(await colorAt(canvas), [120, 0, 0], 0);
  });

  it('a paused canvas stays at its first frame, and so does one with no feedback', async () => {
    expectColor(await colorAt(await scene(GROWING, 'paused')), BLACK);
    expectColor(await colorAt(await scene(buffer(toy('o = vec4(iTime);')) + IMAGE)), BLACK);
  });
});
