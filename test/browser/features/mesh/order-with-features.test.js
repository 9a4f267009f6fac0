// The order of blending and of coplanar meshes, together with the features that change how a scene is drawn.

import { expect } from 'chai';
import { liveContexts, loseContext } from '../../support/gl-spy.js';
import { clearStage, scene } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  pictureOf,
  readPixels,
} from '../../support/pixels.js';

async function pictureFor(markup) {
  const picture = await pictureOf(await scene(markup));
  await clearStage();
  return picture;
}

/** A floor with two rugs, and translucent solids in one another, all around the point given. */
function room(origin = [0, 0, 0], tint = (color) => `color="${color}">`) {
  const at = (...offset) => offset.map((x, axis) => x + origin[axis]).join(' ');
  const level = 'shape="plane" rotation="-90 0 0" shading="unlit"';
  return `<gl-camera position="${at(2, 2, 3)}" target="${at(0, 0.5, 0)}"></gl-camera>
    <gl-mesh ${level} position="${at(0, 0, 0)}" scale="4" color="gray"></gl-mesh>
    <gl-mesh ${level} position="${at(0.3, 0, 0.2)}" scale="2" color="#ff000080"></gl-mesh>
    <gl-mesh ${level} position="${at(0.9, 0, 0.7)}" color="lime"></gl-mesh>
    <gl-mesh shape="box" shading="unlit" side="both" position="${at(0, 0.9, 0)}" scale="1.5" ${tint('#0000ff80')}</gl-mesh>
    <gl-mesh shape="torus" shading="unlit" position="${at(0.1, 0.9, 0)}" scale="1.2" ${tint('#ffff0080')}</gl-mesh>`;
}

/** Enough meshes, out of sight, to make a scene count as large. */
const hidden = (count) => '<gl-mesh shape="box" scale=".001" position="0 -.5 0"></gl-mesh>'.repeat(count);

describe('a scene with layers to peel and meshes in one plane', () => {
  let right;
  before(async () => (right = await pictureFor(room())));

  it('is the same at survey coordinates', async () => {
    expectSamePicture(await pictureFor(room([500000.25, 120, -5000000.5])), right, {
      tolerance: 1,
      share: 0.995,
    });
  });

  it('is the same with pooled uniforms', async () => {
    const tint = (color) =>
      `>${paint('tint', 'uniform vec4 tint;', `<gl-uniform name="tint" value="${color}"></gl-uniform>`)}`;
    expectSamePicture(await pictureFor(room(undefined, tint) + hidden(64)), right, { tolerance: 1 });
  });

  it('is the same in a crowd', async () => {
    expectSamePicture(await pictureFor(room() + hidden(260)), right, { tolerance: 1 });
  });

  it('is the same in a drawn texture, and under an effect', async () => {
    const drawn = `<gl-mesh shape="screen"><gl-texture>${room()}</gl-texture></gl-mesh>`;
    expectSamePicture(await pictureFor(drawn), right, { tolerance: 2 });
    const effect = `<gl-effect>${paint('texture2D(u_scene, gl_FragCoord.xy / 64.)', 'uniform sampler2D u_scene;')}</gl-effect>`;
    expectSamePicture(await pictureFor(room() + effect), right, { tolerance: 1 });
  });

  it('is the same after a lost context, a spell off the page and an export', async () => {
    const canvas = await scene(room());
    liveContexts().forEach(loseContext);
    expectSamePicture(await pictureOf(canvas), right);
    const { parentNode } = canvas;
    canvas.remove();
    await canvas.drawn();
    parentNode.append(canvas);
    expectSamePicture(await pictureOf(canvas), right);
    await canvas.toBlob({ width: 200 });
    expectSamePicture(readPixels(await createImageBitmap(await canvas.toBlob())), right);
    expectSamePicture(await pictureOf(canvas), right);
  });
});

describe("the depth of a flat mesh whose shader's alpha is unknown", () => {
  const GROUND = square(
    'scale="3"',
    paint('vec4(1, 0, 0, alpha)', 'uniform float alpha;', '<gl-uniform name="alpha" value="1"></gl-uniform>'),
  );
  const SHOW_DEPTH = `<gl-camera position="0 0 3" near="2" far="6"></gl-camera>
    <gl-effect>${paint('vec4(texture2D(u_depth, gl_FragCoord.xy / 64.).rrr, 1)', 'uniform sampler2D u_depth;')}</gl-effect>`;

  it('reaches an effect in a crowd, and where it overhangs a mesh in its plane', async () => {
    for (const others of ['', hidden(260), square('scale=".2" position=".5 .5 0"')]) {
      expectColor(await colorAt(await scene(SHOW_DEPTH + others + GROUND)), [128, 128, 128]);
      await clearStage();
    }
  });
});

describe('translucent wide lines that are separate segments', () => {
  const cross = (attributes) =>
    `<gl-mesh mode="lines" vertices="-1 0, 1 0, 0 -1, 0 1" line-width="8" ${attributes}></gl-mesh>`;

  it('build up where they cross, as thin ones do', async () => {
    expectColor(await colorAt(await scene(cross('color="red" opacity=".5"'))), [191, 0, 0]);
    expectColor(await colorAt(await scene(cross('color="#400000" blend="add"'))), [128, 0, 0]);
  });

  it("leave the corners of a shape's wireframe even", async () => {
    const picture = await pictureFor(square('mode="lines" line-width="8" color="red" opacity=".5"'));
    expect(countPixels(picture, (red) => red > 0)).to.be.above(500);
    expect(countPixels(picture, (red) => red > 129)).to.equal(0);
  });
});
