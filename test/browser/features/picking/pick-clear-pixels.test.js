// What is picked through a texture, against what the picture shows there.

import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { ktx2Map, uastcFile } from '../../support/gltf-compressed.js';
import { Gltf, imageFile, SQUARE } from '../../support/gltf-files.js';
import { scene, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import { swatches } from '../../support/media-files.js';
import { imageUrl, pictureOf, pixelAt } from '../../support/pixels.js';

const CLEAR = 'transparent';
/** No turn or flip leaves it the same. */
const ROWS = [
  ['red', CLEAR, CLEAR, 'red'],
  ['red', 'red', CLEAR, '#f006'],
];
const CUT_OUT = imageUrl(ROWS);
const BEHIND = square('id="behind" color="blue" scale="2" position="0 0 -.5"');
const SIDE = 64;

/** Wherever the picture is plainly red or plainly blue, that is what is picked. There must be some of each. */
async function expectPickedAsShown(canvas) {
  const picture = await pictureOf(canvas);
  const isBehindAt = (x, y) => pixelAt(picture, x, y)[0] === 0;
  const seen = new Set();
  for (let y = 2; y < SIDE - 1; y += 3) {
    for (let x = 2; x < SIDE - 1; x += 3) {
      const isBehind = isBehindAt(x, y);
      if ([-1, 1].some((dx) => [-1, 1].some((dy) => isBehindAt(x + dx, y + dy) !== isBehind))) continue;
      expect(canvas.pick(x + 0.5, y + 0.5).element.id === 'behind', `behind at ${[x, y]}`).to.equal(isBehind);
      seen.add(isBehind);
    }
  }
  expect(seen.size).to.equal(2);
}

const withTexture = (attributes, mesh = 'scale="2"', inside = '') =>
  scene(BEHIND + square(mesh, `<gl-texture filter="nearest" ${attributes}>${inside}</gl-texture>`));

const BEYOND = 'vertices="-1 -1, 3 -1, -1 3" uvs="-1 -1, 3 -1, -1 3"';

describe("the clear pixels of a page's texture are picked through", () => {
  for (const attributes of ['', 'flip-y="off"', 'fit="cover"', 'fit="contain"'])
    it(`in an image ${attributes}`, async () =>
      expectPickedAsShown(await withTexture(`src="${CUT_OUT}" ${attributes}`)));

  for (const wrap of ['clamp', 'repeat', 'mirror', 'repeat mirror']) {
    it(`with wrap="${wrap}"`, async () => {
      const texture = `<gl-texture filter="nearest" src="${CUT_OUT}" wrap="${wrap}"></gl-texture>`;
      await expectPickedAsShown(
        await scene(`${BEHIND}<gl-mesh shading="unlit" ${BEYOND}>${texture}</gl-mesh>`),
      );
    });
  }

  for (const [kind, source] of Object.entries({
    bytes: Uint8Array.of(255, 0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0),
    floats: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0.5, 1, 0, 0, 0, 1, 0, 0, 0),
    'an ImageData': swatches(ROWS).getContext('2d').getImageData(0, 0, 4, 2),
    'a canvas': swatches(ROWS),
  })) {
    it(`in ${kind}`, async () => {
      const canvas = await withTexture('width="2" height="2"');
      canvas.querySelector('gl-texture').source = source;
      await expectPickedAsShown(canvas);
    });
  }

  it('in a drawn texture', async () => {
    const corner = paint('vec4(1, 0, 0, gl_FragCoord.x < 1. && gl_FragCoord.y < 1.)');
    await expectPickedAsShown(await withTexture('width="2" height="2"', undefined, corner));
  });

  it('to the far side of the same mesh', async () => {
    const canvas = await scene(`<gl-mesh vertices="-1 -1 .5, 3 -1 .5, -1 3 .5, -1 -1 0, 3 -1 0, -1 3 0"
      uvs=".4 .9, .4 .9, .4 .9, 0 0, 0 0, 0 0"><gl-texture filter="nearest" src="${CUT_OUT}"></gl-texture></gl-mesh>`);
    expect(canvas.pick(32, 32).index).to.equal(1);
  });

  it('by a label, which they do not hide', async () => {
    const labels = [-0.75, -0.25].map((x) => `<gl-label position="${x} .5 -.5">A</gl-label>`).join('');
    const canvas = await scene(square('scale="2"', `<gl-texture src="${CUT_OUT}"></gl-texture>`) + labels);
    const [covered, free] = canvas.querySelectorAll('gl-label');
    await until(() => covered.hasAttribute('occluded') && !free.hasAttribute('occluded'));
  });

  it("but not under an author's shader, which may do anything with them", async () => {
    const shader = paint('vec4(texture2D(map, vec2(.4, .9)).rgb, 1.)', 'uniform sampler2D map;');
    const canvas = await scene(square('scale="2"', `${shader}<gl-texture src="${CUT_OUT}"></gl-texture>`));
    expect(canvas.pick(24, 8)?.element).to.equal(canvas.firstChild);
  });
});

describe("the clear pixels of a model's texture", () => {
  async function withModel(fields, mapOf, primitive, inside = '') {
    const file = new Gltf();
    const map = { index: file.texture(await imageFile(ROWS)), ...mapOf?.(file) };
    file.node({ mesh: file.mesh({ ...SQUARE, ...primitive, material: file.unlit(undefined, map, fields) }) });
    return scene(`${BEHIND}<gl-model src="${await serveFile('leaf.glb', file.glb())}">${inside}</gl-model>`);
  }
  const MASK = { alphaMode: 'MASK' };

  for (const fields of [MASK, { ...MASK, alphaCutoff: 0.2 }, { alphaMode: 'BLEND' }])
    it(`are picked through with ${Object.values(fields)}`, async () =>
      expectPickedAsShown(await withModel(fields)));

  it('are picked through with a second set of uvs, transformed', async () => {
    const extensions = { KHR_texture_transform: { rotation: 0.4, scale: [1.5, 1], offset: [0.2, 0.1] } };
    const primitive = { TEXCOORD_1: [0, 0, 0, 1, 1, 1, 1, 0] };
    await expectPickedAsShown(await withModel(MASK, () => ({ texCoord: 1, extensions }), primitive));
  });

  it('are picked through when it is compressed', async () => {
    const bytes = uastcFile(16, 16, (x, y) => [255, 0, 0, x < y ? 0 : 255]);
    await expectPickedAsShown(await withModel(MASK, (file) => ktx2Map(file, bytes)));
  });

  it("are those of the page's texture where that takes its place", async () => {
    const texture = `<gl-texture filter="nearest" src="${imageUrl([[CLEAR], ['red']])}"></gl-texture>`;
    await expectPickedAsShown(await withModel(MASK, undefined, undefined, texture));
  });

  it('are solid in an opaque material', async () => {
    const canvas = await withModel();
    expect(canvas.pick(24, 8).element.localName).to.equal('gl-model');
  });
});
