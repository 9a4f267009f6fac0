import { expect } from 'chai';
import { untilStill } from '../../support/canvases.js';
import { mount, scene, takeError } from '../../support/harness.js';
import { shader } from '../../support/markup.js';
import {
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
} from '../../support/pixels.js';

const toy = (color, attributes = '') =>
  shader({
    fragment: `void mainImage(out vec4 o, vec2 p) { o = ${color}; }`,
    inside: `<gl-texture name="iChannel0" src="noise" ${attributes}></gl-texture>`,
  });

const channel = ({ data }, index) => data.filter((_, i) => i % 4 === index);

const shifted = (bytes, by) => bytes.map((_, i) => bytes[(i + by) % bytes.length]);

/** Asserts that bytes are evenly spread, and tell nothing of those at the same places in `others`. */
function expectRandom(bytes, ...others) {
  const counts = Array(16).fill(0);
  for (const byte of bytes) counts[byte >> 4]++;
  const even = bytes.length / 16;
  // Chance passes 38 once in a thousand times, with 15 degrees of freedom.
  expect(counts.reduce((sum, count) => sum + (count - even) ** 2 / even, 0)).to.be.below(38);
  for (const other of others) {
    const product = bytes.reduce((sum, byte, i) => sum + (byte - 127.5) * (other[i] - 127.5), 0);
    expect(Math.abs(product / bytes.length / 73.9 ** 2)).to.be.below(4 / Math.sqrt(bytes.length));
  }
}

describe('src="noise"', () => {
  it('is 256 texels wide, random, repeating and always the same', async () => {
    const draw = async () =>
      pictureOf(
        await mount(
          `<gl-canvas width="256" height="256">${toy('texture(iChannel0, p / iChannelResolution[0].xy + vec2(2, -1))')}</gl-canvas>`,
        ),
      );
    const picture = await draw();
    const [red, green, blue] = [0, 1, 2].map((index) => channel(picture, index));
    expectRandom(
      red,
      green,
      blue,
      shifted(red, 1),
      shifted(red, 256),
      shifted(red, 128),
      shifted(red, 128 * 256),
    );
    expectRandom(blue, shifted(blue, 1));
    expectSamePicture(await draw(), picture);
    // A page's pictures must not change from one release to the next.
    expect(pixelAt(picture, 0, 255)).to.deep.equal([14, 137, 202, 255]);
  });

  for (const [step, attributes] of [
    ['37., 17.', ''],
    ['37.0,239.0', ''],
    ['37., 17.', 'width="64"'],
  ]) {
    it(`has the next slice of value noise at ${step} ${attributes}`, async () => {
      const at = (offset) =>
        `textureLod(iChannel0, (4. * floor(p) + .5 + ${offset}) / iChannelResolution[0].xy, 0.)`;
      const canvas = await scene(
        toy(`vec4(abs(${at('0.')}.rb - ${at(`vec2(${step})`)}.ga), ${at('0.')}.a, 1)`, attributes),
      );
      const picture = await pictureOf(canvas);
      expect(countPixels(picture, (r, g) => r + g > 0)).to.equal(0);
      expect(new Set(channel(picture, 2)).size).to.be.above(100);
      await untilStill(canvas);
      canvas.querySelector('gl-texture').flipY = step.includes('239') ? 'off' : 'on';
      expect(countPixels(await pictureOf(canvas), (r, g) => r + g > 0)).to.be.above(4000);
    });
  }

  it('is a volume of 32 texels a side with type="3d"', async () => {
    const place = 'vec3(p, floor(p.x / 32.) + 2. * floor(p.y / 32.) - 31.5) / 32.';
    const picture = await pictureOf(await scene(toy(`textureLod(iChannel0, ${place}, 0.)`, 'type="3d"')));
    const [red, green, blue] = [0, 1, 2].map((index) => channel(picture, index));
    expectRandom(
      red,
      green,
      blue,
      shifted(red, 1),
      shifted(red, 32),
      shifted(red, 64),
      shifted(red, 32 * 64),
    );
    const sized = await scene(toy('vec4(0, textureSize(iChannel0, 0) == ivec3(32), 0, 1)', 'type="3d"'));
    expectColor(await colorAt(sized), GREEN);
  });

  it('refuses a cube, and a size past the limit', async () => {
    await scene('<gl-texture src="noise" type="cube"></gl-texture>');
    takeError('invalid-value', 'type="cube"');
    await scene('<gl-texture src="noise" width="16384"></gl-texture>');
    takeError('limit-exceeded');
    await scene('<gl-texture src="noise" type="3d" width="2048"></gl-texture>');
    takeError('limit-exceeded');
  });
});
