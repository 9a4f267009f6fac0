// A texture holds the texels that its file does, and samples them as the page said.

import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { scene, stage } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { encode, png, swatches, turnedJpeg } from '../../support/media-files.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  imageUrl,
  pictureOf,
  readPixels,
  RED,
} from '../../support/pixels.js';
import { expectQuarters, QUARTERS, sampling, textured } from '../../support/textures.js';

describe('an image with a colour profile', () => {
  const TEXEL = [128, 128, 255];
  const file = async (chunks) =>
    serveFile('a.png', await png({ width: 1, rows: [TEXEL], colorType: 2, chunks }));
  let plain, linear;
  before(async () => ([plain, linear] = await Promise.all([file(), file({ gAMA: [0, 1, 0x86, 0xa0] })])));

  it('gives a shader the numbers in the file, by URL and as an <img>', async () => {
    stage(`<img id="tagged" src="${linear}">`);
    for (const src of [linear, '#tagged']) {
      const markup = `<gl-texture name="image" src="${src}"></gl-texture>${sampling('texture2D(image, uv)')}`;
      expectColor(await colorAt(await scene(markup)), TEXEL, 0);
    }
  });

  it('lights a surface as the same numbers with no profile do, as a map of data', async () => {
    const lit = async (src) =>
      pictureOf(
        await scene(`<gl-light position="-1 -1 1" intensity="2"></gl-light><gl-light type="ambient"></gl-light>
          <gl-mesh shape="plane" metalness=".5">${['normal', 'metalness-roughness', 'occlusion']
            .map((name) => `<gl-texture name="${name}" src="${src}"></gl-texture>`)
            .join('')}</gl-mesh>`),
      );
    expectSamePicture(await lit(linear), await lit(plain));
  });

  it('shows as in an <img> as a colour or emissive map, while a shader reads it too', async () => {
    const image = Object.assign(new Image(), { src: linear });
    await image.decode();
    const color = [...readPixels(image).data];
    const map = (name) => `<gl-texture ${name} src="${linear}"></gl-texture>`;
    const canvas = await scene(
      square('position="-.5 .5"', map('')) +
        square('position=".5 .5" color="black"', map('name="emissive"')) +
        square('position="0 -.5"', map('') + sampling('texture2D(image, uv)')),
    );
    expectColor(await colorAt(canvas, -0.5, 0.5), color);
    expectColor(await colorAt(canvas, 0.5, 0.5), color);
    expectColor(await colorAt(canvas, 0, -0.5), TEXEL);
  });
});

describe("an <img> gives all of its file's texels", () => {
  const SIZES = sampling(
    'vec4(imageSize, textureSize(image, 0)).rgba / 255. * vec4(1, 1, 1, 0) + vec4(0, 0, 0, 1)',
    'uniform sampler2D image; uniform vec2 imageSize;',
  );
  const sizesOf = async (id) =>
    colorAt(await scene(`<gl-texture name="image" src="#${id}"></gl-texture>${SIZES}`));
  const wide = () => swatches([['red', 'lime']], 50);

  it('when EXIF turns it, however small the page lays it out', async () => {
    stage(
      `<img id="turned" style="width: 5px" src="${await serveFile('a.jpg', await turnedJpeg(wide(), 6))}">`,
    );
    expectColor(await sizesOf('turned'), [50, 100, 50], 0);
    expectColor(await colorAt(await textured('src="#turned"'), 0, 0.1), RED, 4);
  });

  it('when it comes from a srcset or a <picture>', async () => {
    const url = await serveFile('a.png', await encode(wide()));
    stage(`<img id="dense" srcset="${url} 2x"><img id="fluid" srcset="${url} 100w" sizes="10px">
      <picture><source srcset="${url} 4x"><img id="chosen" src="${imageUrl([['blue']])}"></picture>`);
    for (const id of ['dense', 'fluid', 'chosen']) expectColor(await sizesOf(id), [100, 50, 100], 0);
  });

  it('when its URL has been revoked', async () => {
    const url = URL.createObjectURL(await encode(swatches(QUARTERS, 32)));
    await stage(`<img id="gone" width="5" src="${url}">`).firstChild.decode();
    URL.revokeObjectURL(url);
    expectQuarters(await pictureOf(await textured('src="#gone"')));
  });
});

describe('a texture that names another', () => {
  const src = imageUrl([
    ['red', 'lime', 'blue'],
    ['white', 'black', 'yellow'],
  ]);
  const ALL = 'wrap="repeat mirror" filter="nearest" flip-y="off"';
  const tiled = async (attributes) =>
    pictureOf(
      await scene(
        `<gl-texture name="image" ${attributes}></gl-texture>${sampling('texture2D(image, 3. * uv)')}`,
      ),
    );

  it('is sampled as that one is, through any number of names, and follows its edits', async () => {
    const defs = stage(`<gl-defs><gl-texture id="file" src="${src}" ${ALL} fit="contain"></gl-texture>
      <gl-texture id="alias" src="#file"></gl-texture></gl-defs>`);
    expectSamePicture(await tiled('src="#alias"'), await tiled(`src="${src}" ${ALL} fit="contain"`));
    const canvas = await textured('src="#alias"');
    const direct = await textured(`src="${src}" ${ALL} fit="contain"`);
    expectSamePicture(await pictureOf(canvas), await pictureOf(direct));
    defs.querySelector('#file').fit = direct.querySelector('gl-texture').fit = 'fill';
    expectSamePicture(await pictureOf(canvas), await pictureOf(direct));
  });

  it('keeps what it says itself, and else what the nearest says', async () => {
    stage(`<gl-defs><gl-texture id="file" src="${src}" ${ALL}></gl-texture>
      <gl-texture id="alias" src="#file" flip-y="on"></gl-texture></gl-defs>`);
    const picture = await tiled('src="#alias" wrap="clamp"');
    expectSamePicture(picture, await tiled(`src="${src}" filter="nearest"`));
    expect(new Set(picture.data).size).to.equal(2);
  });
});
