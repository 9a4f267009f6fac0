// A material with every map that glTF has, on a GPU with the 16 texture units that WebGL 2 promises.

import { expect } from 'chai';
import { recordCalls } from '../../support/gl-spy.js';
import { Gltf, imageFile, SQUARE } from '../../support/gltf-files.js';
import { expectSamePicture, imageUrl, matchingShare, pictureOf } from '../../support/pixels.js';
import { showSource } from '../../support/show-model.js';
import { limitGpu } from '../../support/small-gpu.js';

const UNITS = 16;
const [NEAREST, CLAMP, MIRROR] = [9728, 33071, 33648];

const waves = (width, height, phase) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const level = (turn) => 150 + 90 * Math.sin(phase + turn + (3 * x) / width + (turn * y) / height);
      return `rgb(${level(1)} ${level(2)} ${level(4)} / ${level(3) / 255})`;
    }),
  );

/** Images of different sizes, each with its own way of being sampled. */
const KINDS = [
  [await imageFile(waves(32, 32, 0)), { wrapS: MIRROR, wrapT: CLAMP }],
  [await imageFile(waves(4, 2, 2)), { magFilter: NEAREST, minFilter: NEAREST }],
  [await imageFile(waves(16, 24, 4)), { wrapS: CLAMP, wrapT: MIRROR }],
];

/** With `isShared` the 19 maps have three images between them, and so need few units. Otherwise each has a copy. */
function everyMap(isShared, ...omitted) {
  const file = new Gltf();
  const shared = KINDS.map((kind) => file.texture(...kind));
  const maps = (kinds) =>
    Object.fromEntries(
      Object.entries(kinds)
        .filter(([name]) => !omitted.includes(name))
        .map(([name, kind]) => [
          `${name}Texture`,
          { index: isShared ? shared[kind] : file.texture(...KINDS[kind]) },
        ]),
    );
  const material = file.material(
    { metallicFactor: 0.3, ...maps({ baseColor: 0, metallicRoughness: 2 }) },
    {
      emissiveFactor: [0.05, 0.05, 0.05],
      ...maps({ normal: 0, occlusion: 1, emissive: 0 }),
      extensions: {
        KHR_materials_specular: {
          specularColorFactor: [9, 9, 9],
          ...maps({ specular: 1, specularColor: 2 }),
        },
        KHR_materials_clearcoat: {
          clearcoatFactor: 1,
          clearcoatRoughnessFactor: 0.8,
          ...maps({ clearcoat: 2, clearcoatRoughness: 1, clearcoatNormal: 0 }),
        },
        KHR_materials_sheen: {
          sheenColorFactor: [1, 1, 1],
          sheenRoughnessFactor: 1,
          ...maps({ sheenColor: 2, sheenRoughness: 0 }),
        },
        KHR_materials_anisotropy: { anisotropyStrength: 0.7, ...maps({ anisotropy: 0 }) },
        KHR_materials_iridescence: {
          iridescenceFactor: 1,
          ...maps({ iridescence: 1, iridescenceThickness: 2 }),
        },
        KHR_materials_diffuse_transmission: {
          diffuseTransmissionFactor: 0.5,
          ...maps({ diffuseTransmission: 0, diffuseTransmissionColor: 2 }),
        },
        KHR_materials_dispersion: { dispersion: 1 },
        KHR_materials_transmission: { transmissionFactor: 0.8, ...maps({ transmission: 1 }) },
        KHR_materials_volume: {
          thicknessFactor: 1,
          attenuationDistance: 0.5,
          attenuationColor: [0.2, 0.9, 0.5],
          ...maps({ thickness: 2 }),
        },
      },
    },
  );
  const mesh = file.mesh({
    ...SQUARE,
    TEXCOORD_0: SQUARE.TEXCOORD_0.map((value) => 2 * value - 0.5),
    JOINTS_0: new Uint8Array(16),
    WEIGHTS_0: Array(4).fill([1, 0, 0, 0]).flat(),
    targets: [{ POSITION: SQUARE.POSITION }],
    material,
  });
  file.node({ mesh, skin: file.skin([file.node({})]) });
  return file.glb();
}

/** The most units that the fragment stage of any program that was drawn with reads. */
function mostUnits({ named }) {
  const count = ({ gl, args: [program] }) => {
    const sources = named(/^shaderSource$/).filter(({ args: [shader] }) =>
      named(/^attachShader$/).some(({ args }) => args[0] === program && args[1] === shader),
    );
    const vertex = sources.map(({ args }) => args[1]).find((text) => text.includes('gl_Position'));
    const fragment = sources.map(({ args }) => args[1]).find((text) => text !== vertex) ?? '';
    const types = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.UNSIGNED_INT_SAMPLER_2D_ARRAY, gl.SAMPLER_CUBE];
    return Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) =>
      gl.getActiveUniform(program, i),
    ).filter(({ type, name }) => types.includes(type) && fragment.includes(name)).length;
  };
  return Math.max(
    ...named(/^useProgram$/)
      .filter(({ gl, args }) => gl.isProgram(args[0]))
      .map(count),
  );
}

const WALL = '<gl-mesh shape="plane" scale="3" position="0 0 -.5" shading="unlit" color="#abc"></gl-mesh>';
const PANORAMA = `<gl-light type="environment" intensity=".2" src="${imageUrl([['#fed', '#def']])}"></gl-light>`;
const FULL_RIG = `${WALL}<gl-light shadows position="1 1 2"></gl-light>${PANORAMA.repeat(4)}`;

describe('a material with 19 distinct maps, a skin and morph targets', function () {
  this.timeout(120_000);
  let undo;
  before(() => void (undo = limitGpu({ units: UNITS })));
  after(() => undo());

  for (const [name, beside] of [
    ['in the studio light', WALL],
    ['with shadows and four panoramas', FULL_RIG],
  ]) {
    it(`fits in 16 units ${name}, and looks as it does when its maps share images`, async () => {
      let picture;
      const calls = await recordCalls(
        async () => (picture = await pictureOf(await showSource(everyMap(false), { beside }))),
      );
      expect(mostUnits(calls)).to.be.within(6, UNITS);
      const shared = await pictureOf(await showSource(everyMap(true), { beside }));
      expectSamePicture(picture, shared, { tolerance: 3 });
      if (beside !== WALL) return;
      for (const omitted of ['sheenColor', 'transmission']) {
        const without = await pictureOf(await showSource(everyMap(true, omitted), { beside }));
        expect(matchingShare(without, shared, 3), `share that ${omitted} leaves alone`).to.be.below(0.5);
      }
    });
  }

  it('leaves units for four decals and bloom, where ten maps alone would fit', async () => {
    const omitted = [
      'anisotropy',
      'clearcoat',
      'clearcoatRoughness',
      'clearcoatNormal',
      'diffuseTransmission',
      'diffuseTransmissionColor',
      'iridescence',
      'iridescenceThickness',
      'sheenRoughness',
    ];
    const inside = `<gl-decal><gl-texture src="${imageUrl([['red']])}"></gl-texture></gl-decal>`.repeat(4);
    const panes =
      '<gl-mesh shape="sphere" scale=".5" opacity=".5"></gl-mesh><gl-mesh shape="box" scale=".4" opacity=".5"></gl-mesh>';
    const beside = `${WALL}${panes}<gl-effect type="bloom"></gl-effect>`;
    const show = async (isShared) =>
      pictureOf(await showSource(everyMap(isShared, ...omitted), { inside, beside }));
    expectSamePicture(await show(false), await show(true), { tolerance: 3 });
  });
});
