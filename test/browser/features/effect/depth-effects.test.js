import { expect } from 'chai';
import { scene } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { expectSamePicture, pictureOf, pixelAt, readPixels } from '../../support/pixels.js';
import { builtIn, FACING, lamp, pixelsOf, sum, toLinear } from './effect-scenes.js';

const white = (attributes) => square(`shading="unlit" ${attributes}`);

describe('ambient occlusion', () => {
  /** A floor at y = 0 and a wall at z = 0, seen from 45 degrees up. The picture is 2 units high. */
  const corner = (size, projection = 'orthographic') =>
    `<gl-camera position="0 ${size * 2.8284} ${size * 2.8284}" fov="28.0725" projection="${projection}"></gl-camera>
    <gl-group scale="${size}">${white('scale="8" rotation="-90 0 0"')}${white('scale="8"')}</gl-group>${builtIn('ambient-occlusion')}`;

  /** Of rays from a floor, weighted by cosine, the share that meets no wall within the radius. */
  function openness(toWall, radius) {
    let open = 0;
    for (let i = 0.5; i < 2000; i++) {
      const towards = Math.sqrt(i / 2000) * Math.cos(i * 2.39996);
      if (towards * radius < toWall) open++;
    }
    return open / 2000;
  }

  it('darkens a corner as casting rays does, and open ground not at all', async () => {
    const picture = await pictureOf(await scene(corner(1), 'width="128" height="128"'));
    for (let row = 2; row < 64; row++) {
      const wanted = openness(((row + 0.5) / 64) * Math.SQRT2, 0.4);
      for (const y of [64 + row, 63 - row])
        for (const x of [40, 41, 42, 43])
          expect(toLinear(pixelAt(picture, x, y)[0]), `row ${y}`).to.be.closeTo(wanted, row > 30 ? 0 : 0.08);
    }
  });

  it('is the same at any scale of scene', async () => {
    const [usual, ...others] = await Promise.all(
      [1, 1e-3, 1e3].map(async (size) => pictureOf(await scene(corner(size, 'perspective')))),
    );
    expect(pixelAt(usual, 32, 33)[0]).to.be.below(220);
    for (const other of others) expectSamePicture(other, usual, { tolerance: 3 });
  });
});

describe('depth of field', () => {
  /** A light 4 pixels wide in a picture of 128, at a distance from the camera. */
  const spot = (distance) =>
    lamp([0, 6, 0], `id="spot" position="0 0 ${4 - distance}" scale="${distance / 64}"`);

  for (const distance of [2.2, 12])
    it(`spreads a light at ${distance} evenly over its circle of confusion`, async () => {
      const canvas = await scene(
        FACING + spot(distance) + builtIn('depth-of-field', 'intensity="5"'),
        'width="128" height="128"',
      );
      const sharp = distance < 4 ? 4 / 1.15 : 4 * 1.15;
      for (const picture of [
        await pictureOf(canvas),
        readPixels(await createImageBitmap(await canvas.toBlob({ width: 256 }))),
      ]) {
        const radius = 0.1 * picture.height * Math.abs(1 - sharp / distance);
        const side = picture.height / 32;
        const pixels = pixelsOf(picture).map(({ x, y, color }) => ({
          away: Math.hypot(x, y),
          light: toLinear(color[1]),
        }));
        const energy = sum(pixels, ({ light }) => light);
        expect(energy / (6 * side ** 2), 'energy').to.be.closeTo(1, 0.1);
        // The mean square distance of a disc, and of a square, which add.
        const spread = sum(pixels, ({ away, light }) => light * away ** 2) / energy;
        expect(Math.sqrt(spread / (radius ** 2 / 2 + side ** 2 / 6)), 'radius').to.be.closeTo(1, 0.1);
      }
    });

  it('keeps sharp the target, a distance or an element, and lets nothing sharp bleed', async () => {
    const canvas = await scene(
      `${FACING}${white('id="card" scale=".5" rotation="0 0 20"')}`,
      'antialias="on" background="navy"',
    );
    const plain = await pictureOf(canvas);
    canvas.insertAdjacentHTML('beforeend', builtIn('depth-of-field', 'intensity="4"'));
    const [camera, effect] = [canvas.firstChild, canvas.lastChild];
    expectSamePicture(await pictureOf(canvas), plain, { tolerance: 1 });
    camera.target = '0 0 -20';
    expect(pixelAt(await pictureOf(canvas), 46, 32)[0]).to.be.above(30);
    for (const focus of ['4', '#card']) {
      effect.setAttribute('focus', focus);
      expectSamePicture(await pictureOf(canvas), plain, { tolerance: 1 });
    }
  });

  it('leaves no dark fringe on a transparent canvas', async () => {
    const picture = await pictureOf(
      await scene(
        FACING + white('scale=".6"') + builtIn('depth-of-field', 'focus="1" intensity="5"'),
        'background="transparent"',
      ),
    );
    const fringe = pixelsOf(picture).filter(({ color }) => color[3] > 30 && color[3] < 230);
    expect(fringe.length).to.be.above(200);
    for (const { color } of fringe) expect(color[0]).to.be.above(245);
  });
});

describe('an outline', () => {
  const disc = (attributes) =>
    `<gl-mesh shape="circle" segments="96" shading="unlit" ${attributes}></gl-mesh>`;
  const within = (away, radius) => Math.min(Math.max(radius + 0.5 - away, 0), 1);

  it('rings what it names at its width, with smooth edges, and scales in an export', async () => {
    const canvas = await scene(
      `${FACING}<gl-group id="a">${disc('color="blue"')}</gl-group>${disc('color="blue" scale=".2" position=".8 .8 0"')}${builtIn('outline', 'for="#a" color="red" width="4"')}`,
      'antialias="on"',
    );
    for (const picture of [
      await pictureOf(canvas),
      readPixels(await createImageBitmap(await canvas.toBlob({ width: 128 }))),
    ]) {
      const scale = picture.height / 64;
      for (const { x, y, color } of pixelsOf(picture)) {
        const away = Math.hypot(x, y);
        expect(color[0] / 255, `${x} ${y}`).to.be.closeTo(
          within(away, 20 * scale) - within(away, 16 * scale),
          0.35,
        );
      }
    }
  });

  it('follows `for`, and leaves out what is hidden behind another mesh', async () => {
    const canvas = await scene(
      `${FACING}${disc('id="a" color="blue" scale=".5" position="0 0 -1"')}${disc('id="b" color="blue"')}${builtIn('outline', 'for="#a"')}`,
    );
    const lined = async () => sum(pixelsOf(await pictureOf(canvas)), ({ color }) => color[0] / 255);
    expect(await lined()).to.equal(0);
    canvas.lastChild.htmlFor = '#a, #b';
    expect(await lined()).to.be.closeTo(2 * Math.PI * 17 * 2, 20);
  });

  it('draws every mesh in ink unless told which, where they overlap too', async () => {
    const picture = await pictureOf(
      await scene(
        FACING + disc('scale="1.5"') + disc('scale=".75"') + builtIn('outline'),
        'background="white" antialias="on"',
      ),
    );
    for (const { x, y, color } of pixelsOf(picture)) {
      const away = Math.hypot(x, y);
      const ink = sum([12, 24], (radius) => within(away, radius + 1) - within(away, radius - 1));
      expect(1 - color[0] / 255, `${x} ${y}`).to.be.closeTo(ink, 0.35);
    }
  });
});
