// KHR_animation_pointer, beside a still file that has the values of that moment written in.

import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { Gltf, imageFile } from '../../support/gltf-files.js';
import { scene, takeWarnings } from '../../support/harness.js';
import {
  BLACK,
  colorAt,
  expectColor,
  expectSamePicture,
  matchingShare,
  pictureOf,
  WHITE,
} from '../../support/pixels.js';
import { square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const IMAGE = await imageFile([
  ['white', '#f80c'],
  ['#08f8', '#0f04'],
]);
const PBR = '/materials/0/pbrMetallicRoughness';
const PLACEMENT = `${PBR}/baseColorTexture/extensions/KHR_texture_transform`;
const LIGHT = '/extensions/KHR_lights_punctual/lights/0';
const visible = (node) => `/nodes/${node}/extensions/KHR_node_visibility/visible`;

/** A textured square with two morph targets, and a spot light, both under node 2. `values` are by pointer. */
function stage(values = {}) {
  const file = new Gltf();
  const baseColorTexture = { index: file.texture(IMAGE) };
  const material = file.material({ baseColorTexture, metallicFactor: 0, roughnessFactor: 0.5 });
  const targets = [0, 1].map((axis) => ({
    POSITION: Array.from({ length: 12 }, (_, i) => 0.4 * (i === 6 + axis)),
  }));
  const mesh = file.mesh(square(0.5, { material, targets }), { weights: [0, 0] });
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 2, spot: {} }] } };
  const extensions = { KHR_lights_punctual: { light: 0 } };
  file.node({ children: [file.node({ mesh }), file.node({ translation: [0, 0, 1], extensions })] });
  for (const [pointer, value] of Object.entries(values)) {
    const keys = pointer.split('/').slice(1);
    const last = keys.pop();
    keys.reduce((owner, key) => (owner[key] ??= {}), file.json)[last] = structuredClone(value);
  }
  return file;
}

/** Adds a clip in which each pointer goes through its keyframes, one a second. */
function animate(file, keyframes) {
  const entries = Object.entries(keyframes);
  file.add('animations', {
    channels: entries.map(([pointer], sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
    samplers: entries.map(([pointer, keys]) => {
      const isSwitch = pointer.endsWith('visible');
      const shape = keys[0].length && !pointer.endsWith('weights') ? `VEC${keys[0].length}` : 'SCALAR';
      return {
        input: file.accessor([...keys.keys()], 'SCALAR'),
        output: file.accessor(isSwitch ? Uint8Array.from(keys) : keys.flat(), shape),
        interpolation: isSwitch ? 'STEP' : 'LINEAR',
      };
    }),
  });
  return file;
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
const halfway = ([from, to]) => (from.length ? from.map((x, i) => (x + to[i]) / 2) : (from + to) / 2);
const show = (file, model = '', beside = '') =>
  showSource(file.glb(), { model, beside, canvas: 'paused time=".5"' });

// prettier-ignore
const CASES = {
  'a transform': [{ '/nodes/0/translation': [[0, 0, 0], [0.5, 0.25, 0]], '/nodes/2/scale': [[1, 1, 1], [0.5, 1, 1]] }],
  "a node's weights": [{ '/nodes/0/weights': [[0, 1], [2, 0]] }],
  "one of a mesh's weights": [{ '/meshes/0/weights/1': [0, 2] }],
  'a base colour with alpha': [{ [`${PBR}/baseColorFactor`]: [[1, 1, 1, 1], [0, 0.5, 1, 0]] }, { '/materials/0/alphaMode': 'BLEND' }],
  'the alpha of a mask': [{ [`${PBR}/baseColorFactor`]: [[1, 1, 1, 1], [1, 1, 1, 0.25]] }, { '/materials/0/alphaMode': 'MASK' }],
  'an alpha cutoff': [{ '/materials/0/alphaCutoff': [0.5, 1] }, { '/materials/0/alphaMode': 'MASK' }],
  'metalness and roughness': [{ [`${PBR}/metallicFactor`]: [0, 1], [`${PBR}/roughnessFactor`]: [0.5, 0] }],
  'an emissive colour and its strength': [{ '/materials/0/emissiveFactor': [[0, 0, 0], [0.25, 0, 0.125]], '/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength': [1, 5] }],
  'a texture transform': [{ [`${PLACEMENT}/offset`]: [[0, 0], [0.5, 0.25]], [`${PLACEMENT}/rotation`]: [0, 1], [`${PLACEMENT}/scale`]: [[1, 1], [3, 2]] }],
  'a layer that is off at rest': [{ '/materials/0/extensions/KHR_materials_sheen/sheenColorFactor': [[0, 0, 0], [2, 0, 2]] }, { '/materials/0/extensions/KHR_materials_sheen/sheenRoughnessFactor': 1 }],
  "a light's colour, intensity and range": [{ [`${LIGHT}/color`]: [[1, 1, 1], [1, 0, 0]], [`${LIGHT}/intensity`]: [2, 4], [`${LIGHT}/range`]: [1, 2] }, { [`${LIGHT}/range`]: 9 }],
  "a spot light's cone": [{ [`${LIGHT}/spot/innerConeAngle`]: [0, 0.5], [`${LIGHT}/spot/outerConeAngle`]: [0.25, 0.5] }],
};

describe('an animation pointer', () => {
  for (const [what, [keyframes, fixed]] of Object.entries(CASES))
    it(`drives ${what}, and leaves it as it was`, async () => {
      const canvas = await show(animate(stage(fixed), keyframes), 'animation="0"');
      const still = await show(stage({ ...fixed, ...mapValues(keyframes, halfway) }));
      const playing = await pictureOf(canvas);
      expectSamePicture(playing, await pictureOf(still), { tolerance: 1 });
      canvas.firstChild.animation = null;
      still.firstChild.source = stage(fixed).glb();
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { tolerance: 1 });
      expect(matchingShare(playing, await pictureOf(still), 3)).to.be.below(0.98);
    });

  it('drives each copy by itself, in one draw call where only colours change', async () => {
    for (const [what, drawCalls] of [
      ['metalness and roughness', 1],
      ['a texture transform', 2],
    ]) {
      const [keyframes] = CASES[what];
      const serve = (file) => serveFile('a.glb', file.glb());
      const url = await serve(animate(stage(), keyframes));
      const pair = (...both) =>
        scene(
          both.map((more, i) => `<gl-model ${more} scale=".6" position="${i - 0.5} 0"></gl-model>`).join(''),
        );
      const canvas = await pair(
        ...['0', '.5'].map((time) => `src="${url}" animation="0" clip-time="${time}"`),
      );
      const [first, second] = [([from]) => from, halfway].map((pick) => stage(mapValues(keyframes, pick)));
      const still = await pair(`src="${await serve(first)}"`, `src="${await serve(second)}"`);
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { tolerance: 1 });
      expect(canvas.stats.drawCalls).to.equal(drawCalls);
    }
  });

  it("blends between clips, and gives way to the page's colour", async () => {
    const pointer = `${PBR}/baseColorFactor`;
    const file = stage();
    for (const color of [
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ])
      animate(file, { [pointer]: [color, color] });
    const [canvas, still] = [
      await show(file, 'animation="*"'),
      await show(stage({ [pointer]: [0.5, 0, 0.5, 1] })),
    ];
    for (const color of [null, 'teal']) {
      for (const { firstChild } of [canvas, still]) firstChild.color = color;
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { tolerance: 1 });
    }
  });

  it('shows and hides a node with all under it, though it is hidden at rest', async () => {
    const file = animate(stage({ [visible(2)]: false }), {
      [visible(2)]: [0, 255, 1, 0],
      [visible(1)]: [1, 1, 0, 0],
    });
    const [canvas, still] = [await show(file), await show(stage())];
    expectColor(await colorAt(canvas), BLACK);
    expect([canvas.pick(32, 32), canvas.getBounds()]).to.deep.equal([null, null]);
    canvas.firstChild.animation = 0;
    canvas.time = 1.5;
    expectSamePicture(await pictureOf(canvas), await pictureOf(still));
    canvas.time = 2.5;
    still.firstChild.source = stage({ [visible(1)]: false }).glb();
    expectSamePicture(await pictureOf(canvas), await pictureOf(still));
    canvas.time = 0.5;
    expectColor(await colorAt(canvas), BLACK);
  });

  it("drives the file's camera", async () => {
    const seenBy = (yfov) => {
      const file = stage();
      file.node({
        name: 'eye',
        translation: [0, 0, 2],
        camera: file.add('cameras', { perspective: { yfov, znear: 0.1 } }),
      });
      return file;
    };
    const file = animate(seenBy(0.5), { '/cameras/0/perspective/yfov': [0.5, 1.5] });
    const inside = '<gl-camera name="eye"></gl-camera>';
    const canvas = await showSource(file.glb(), { inside, model: 'animation="0" clip-time="50%"' });
    expectSamePicture(
      await pictureOf(canvas),
      await pictureOf(await showSource(seenBy(1).glb(), { inside })),
    );
    expect(canvas.querySelector('gl-camera').getView().fov).to.be.closeTo(180 / Math.PI, 1e-4);
  });

  it('dims a light in real units that is off at rest', async () => {
    const intensity = `${LIGHT}/intensity`;
    const file = animate(stage({ [intensity]: 0 }), { [intensity]: [0, 50000] });
    expectSamePicture(
      await pictureOf(await show(file, 'animation="0" clip-time="100%"')),
      await pictureOf(await show(stage({ [intensity]: 50000 }))),
      { tolerance: 1 },
    );
  });

  it('that cannot be followed is skipped, with one warning for all', async () => {
    const file = animate(stage({ '/materials/0/emissiveFactor': [9, 9, 9] }), {
      '/nodes/0/extras/mood': [0, 1],
      '/materials/7/alphaCutoff': [0, 1],
      '/nodes/0/weights/2': [0, 1],
      '/nodes/0/rotation': [0, 1],
      '/materials/0/constructor': [0, 1],
      '': [0, 1],
      '/nodes/0/translation': [
        [0, 0, 0],
        [1, 0, 0],
      ],
    });
    const canvas = await show(file, 'animation="0"');
    expectColor(await colorAt(canvas, 0.9, 0), WHITE, 20);
    const warnings = takeWarnings();
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('"/nodes/0/extras/mood"').and.include('5 more');
  });
});
