import { expect } from 'chai';
import * as THREE from 'three';
import { mount, scene } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { expectSamePicture, imageUrl, pictureOf, pixelAt, readPixels } from '../../support/pixels.js';
import { QUARTERS, sampling, textured, textureOf } from '../../support/textures.js';
import { CAMERA, drawWithThree, sized } from '../../support/three-lighting.js';

const IMAGE = imageUrl(QUARTERS);
const quarters = (attributes) => textured(`src="${IMAGE}" filter="nearest" ${attributes}`);

async function imageOf(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** The picture as a 2D canvas tiles it. Its y runs downwards, so its angles run clockwise. */
async function tiled({ repeat: [across, up] = [1, 1], offset: [u, v] = [0, 0], rotation = 0 }) {
  const context = Object.assign(document.createElement('canvas'), { width: 64, height: 64 }).getContext('2d');
  const pattern = context.createPattern(await imageOf(IMAGE), 'repeat');
  const [width, height] = [64 / across, 64 / up];
  pattern.setTransform(
    new DOMMatrix()
      .translate(32, 32)
      .rotate(-rotation)
      .translate(-32 - u * width, 32 + v * height)
      .scale(width / 2, height / 2),
  );
  Object.assign(context, { fillStyle: pattern, imageSmoothingEnabled: false }).fillRect(0, 0, 64, 64);
  return readPixels(context.canvas);
}

describe("a texture's repeat, offset and rotation", () => {
  for (const [attributes, values] of [
    ['repeat="4"', { repeat: [4, 4] }],
    ['repeat="2, 4"', { repeat: [2, 4] }],
    ['offset=".25 .125"', { offset: [0.25, 0.125] }],
    ['rotation="90deg"', { rotation: 90 }],
    ['repeat="2 1" offset=".25 0" rotation="-90"', { repeat: [2, 1], offset: [0.25, 0], rotation: -90 }],
  ]) {
    it(`${attributes} tiles as a 2D canvas does`, async () => {
      expectSamePicture(await pictureOf(await quarters(attributes)), await tiled(values));
    });
  }

  it('follow their properties, and going back restores the clamp', async () => {
    const canvas = await quarters('');
    const texture = textureOf(canvas);
    const before = await pictureOf(canvas);
    texture.repeat = [2, 2];
    expectSamePicture(await pictureOf(canvas), await tiled({ repeat: [2, 2] }));
    texture.offset = [0.25, 0];
    expectSamePicture(await pictureOf(canvas), await tiled({ repeat: [2, 2], offset: [0.25, 0] }));
    texture.wrap = 'clamp';
    expect(pixelAt(await pictureOf(canvas), 40, 1)).to.deep.equal([0, 255, 0, 255]);
    Object.assign(texture, { repeat: null, offset: null, wrap: null });
    expectSamePicture(await pictureOf(canvas), before);
  });

  it('are animated', async () => {
    const animate = '<gl-animate attribute="offset" from="0 0" to="1 0" duration="4s"></gl-animate>';
    const texture = `<gl-texture src="${IMAGE}" filter="nearest">${animate}</gl-texture>`;
    const canvas = await scene(square('scale="2"', texture), 'paused time="1"');
    expectSamePicture(await pictureOf(canvas), await tiled({ offset: [0.25, 0] }));
    canvas.time = 2;
    expectSamePicture(await pictureOf(canvas), await tiled({ offset: [0.5, 0] }));
  });

  it('come from a named texture, unless this one gives its own', async () => {
    const canvas =
      await scene(`${square('scale="2"', '<gl-texture src="#tiles" offset=".25 0"></gl-texture>')}
      <gl-defs><gl-texture id="tiles" src="${IMAGE}" filter="nearest" repeat="2" offset=".5"></gl-texture></gl-defs>`);
    expectSamePicture(await pictureOf(canvas), await tiled({ repeat: [2, 2], offset: [0.25, 0] }));
    canvas.querySelector('#tiles').repeat = 4;
    expectSamePicture(await pictureOf(canvas), await tiled({ repeat: [4, 4], offset: [0.25, 0] }));
  });

  it("reach an author's shader as a matrix", async () => {
    const shader = sampling(
      'texture2D(image, (imageTransform * vec3(uv, 1)).xy)',
      'uniform sampler2D image; uniform mat3 imageTransform;',
    );
    const canvas = await scene(`${shader}<gl-texture src="${IMAGE}" filter="nearest"></gl-texture>`);
    expectSamePicture(await pictureOf(canvas), await tiled({}));
    textureOf(canvas).rotation = 90;
    expectSamePicture(await pictureOf(canvas), await tiled({ rotation: 90 }));
  });

  it('move the clear pixels that a pick passes through', async () => {
    const src = imageUrl([['red', 'transparent']]);
    const canvas = await textured(`src="${src}" filter="nearest" repeat="2 1"`);
    expect([8, 24, 40, 56].map((x) => !!canvas.pick(x, 32))).to.deep.equal([true, false, true, false]);
  });

  it("turn a normal map's slopes with it, as three.js does", async () => {
    const src = imageUrl([['rgb(200 128 220)', 'rgb(128 40 220)']]);
    const canvas = await mount(`<gl-canvas ${sized} antialias="off" background="black">${CAMERA}
      <gl-light type="directional" position="3 1 2" intensity="3"></gl-light>
      <gl-mesh shape="plane" scale="4"><gl-texture name="normal" src="${src}" filter="nearest" rotation="90" repeat="2"></gl-texture></gl-mesh>
    </gl-canvas>`);
    const normalMap = new THREE.Texture(await imageOf(src));
    Object.assign(normalMap, { needsUpdate: true, wrapS: THREE.RepeatWrapping, rotation: Math.PI / 2 });
    normalMap.magFilter = THREE.NearestFilter;
    normalMap.repeat.set(2, 2);
    normalMap.center.set(0.5, 0.5);
    normalMap.offset.set(0.5, 0.5);
    const expected = drawWithThree((world) => {
      const light = new THREE.DirectionalLight('white', 3);
      light.position.set(3, 1, 2);
      const material = new THREE.MeshStandardMaterial({ normalMap, roughness: 0.6 });
      world.background = new THREE.Color('black');
      world.add(light, new THREE.Mesh(new THREE.PlaneGeometry(4, 4), material));
    });
    expectSamePicture(await pictureOf(canvas), expected, { tolerance: 4, share: 0.998 });
  });
});
