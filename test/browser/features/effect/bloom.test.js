import { expect } from 'chai';
import { scene } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { colorAt, expectSamePicture, pictureOf, readPixels } from '../../support/pixels.js';
import { fileUrl, radianceFile } from '../../support/radiance.js';
import { builtIn, FACING, glass, lamp, neon, pixelsOf, sum, toLinear } from './effect-scenes.js';

const BLOOM = builtIn('bloom');
const SMALL = 'scale=".0625"';

/** The light that a glow added over black, in the green channel, undoing the film's 1 - exp(-light). */
const glowOf = (picture) =>
  pixelsOf(picture).map(({ x, y, color }) => ({
    away: Math.hypot(x, y) / picture.height,
    light: -Math.log(1 - toLinear(color[1])),
    isLamp: color[1] === 255,
  }));

/** The share of the documented glow, five Gaussians of equal energy, that lies between two distances. */
const shareBetween = (inner, outer) =>
  sum([1, 2, 4, 8, 16], (narrower) => {
    const within = (away) => 1 - Math.exp(-(away ** 2) / 2 / ((0.1 / narrower) ** 2 + (1 / 32) ** 2 / 12));
    return (within(outer) - within(inner)) / 5;
  });

describe('bloom', () => {
  it('has the energy and spread of its Gaussians, at any size and in an export', async () => {
    const canvas = await scene(FACING + lamp([0, 21, 0], SMALL) + BLOOM, 'width="128" height="128"');
    const exported = async (width) => readPixels(await createImageBitmap(await canvas.toBlob({ width })));
    for (const picture of [await pictureOf(canvas), await exported(192), await exported(448)]) {
      const glow = glowOf(picture);
      const energy = 0.8 * 20 * (picture.height / 32) ** 2;
      for (const [inner, outer] of [
        [0.04, 0.08],
        [0.08, 0.16],
        [0.16, 0.4],
      ]) {
        const found = sum(
          glow.filter(({ away }) => away >= inner && away < outer),
          ({ light }) => light,
        );
        expect(found / energy / shareBetween(inner, outer), `${picture.height}: ${inner}`).to.be.closeTo(
          1,
          0.15,
        );
      }
    }
  });

  it('does not flicker as a light moves', async () => {
    const canvas = await scene(FACING + lamp([0, 21, 0], SMALL) + BLOOM, 'antialias="on"');
    const greens = [];
    for (let step = 0; step < 8; step++) {
      canvas.querySelector('gl-mesh').position = [step / 128, 0, 0];
      greens.push((await colorAt(canvas, 0, 0.25))[1]);
    }
    expect(Math.min(...greens)).to.be.above(10);
    expect(Math.max(...greens) - Math.min(...greens)).to.be.at.most(2);
  });

  it('leaves white paper, an unlit white mesh, and glass over white alone', async () => {
    const canvas =
      await scene(`${FACING}<gl-mesh shape="sphere" roughness="1" scale=".8" position="-.5 .5 0"></gl-mesh>
      ${square('shading="unlit" scale=".8" position=".5 0 0"')}${glass('scale=".3" position=".5 0 .5"')}`);
    for (const background of ['black', 'white']) {
      canvas.background = background;
      const plain = await pictureOf(canvas);
      canvas.insertAdjacentHTML('beforeend', builtIn('bloom', 'intensity="5"'));
      expectSamePicture(await pictureOf(canvas), plain);
      canvas.lastChild.threshold = 0.5;
      expect((await colorAt(canvas, 0.03, 0))[0]).to.be.above(60);
      canvas.lastChild.remove();
    }
  });

  it('follows the light that reaches the eye', async () => {
    const halo = async (contents, attributes) => {
      const glow = glowOf(await pictureOf(await scene(FACING + contents + BLOOM, attributes)));
      return sum(
        glow.filter(({ away }) => away > 0.1),
        ({ light }) => light,
      );
    };
    const lit = neon([0, 9, 0], 'scale=".0625"');
    const bare = await halo(lit);
    const veil = (attributes) => square(`${attributes} shading="unlit" scale=".2" position="0 0 .5"`);
    expect(bare).to.be.above(5);
    for (const [contents, share, attributes] of [
      [lamp([0, 9, 0], 'scale=".125"'), 1],
      [lit, 17 / 8, 'exposure="2" tone-mapping="aces"'],
      [square('color="black" emissive="lime" emissive-intensity="9" scale=".125" shading="smooth"'), 1],
      [lit + veil('color="black"'), 0],
      [`${lit}<gl-fog near="3" far="5"></gl-fog>`, 0.5],
      [lit + veil('color="black" opacity=".5"'), 0.5],
      [lit + veil('color="#808080" blend="multiply"'), 0.5],
      [lit + glass('scale=".07" position="0 0 .5"'), 0.96],
    ])
      expect((await halo(contents, attributes)) / bare, contents.slice(-150)).to.be.closeTo(share, 0.05);
  });

  it('spills the sun of a skybox over what is in front, and not its clouds', async () => {
    const edge = async (light) => {
      const sky = `<gl-light type="environment" skybox src="${fileUrl(radianceFile(16, 8, () => [light, light, light]))}"></gl-light>`;
      return (
        await colorAt(await scene(FACING + sky + square('color="black" shading="unlit"') + BLOOM), 0.45, 0)
      )[0];
    };
    expect(await edge(2)).to.equal(0);
    expect(await edge(16)).to.be.above(100);
  });

  it('lies over the page as it would over black, and darkens no part of its own colour', async () => {
    const contents = FACING + lamp([8, 2, 0], 'scale=".3"') + BLOOM;
    const onBlack = pixelsOf(await pictureOf(await scene(contents)));
    const clear = pixelsOf(await pictureOf(await scene(contents, 'background="transparent"')));
    clear.forEach(({ x, y, color: [red, green, , alpha] }, i) => {
      expect((red * alpha) / 255 + 255 - alpha, 'red over white').to.be.above(253);
      const edge = Math.max(Math.abs(x), Math.abs(y));
      if (edge > 31) expect(alpha).to.be.at.most(1);
      if (edge < 22) expect((green * alpha) / 255).to.be.closeTo(onBlack[i].color[1], 2);
    });
    expect(clear.filter(({ color }) => color[3] > 20 && color[3] < 230).length).to.be.above(300);
  });
});
