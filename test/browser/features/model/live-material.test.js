import { expect } from 'chai';
import { Gltf, imageFile } from '../../support/gltf-files.js';
import { BALL } from '../../support/material-ball.js';
import { expectSamePicture, matchingShare, pictureOf } from '../../support/pixels.js';
import { showSource } from '../../support/show-model.js';

const IMAGE = await imageFile([
  ['#f80', '#08f8', '#fff'],
  ['#2c4', '#d2d', '#5552'],
]);
const extension = (name, values) =>
  Object.entries(values).map(([key, value]) => [`extensions/KHR_materials_${name}/${key}`, value]);
const PLACED = 'pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform';

/** Paths in a material, and values that are not the defaults. */
const VALUES = [
  ['alphaCutoff', 0.3],
  ['normalTexture/scale', 0.2],
  [`${PLACED}/offset`, [0.2, 0.1]],
  [`${PLACED}/rotation`, 0.5],
  [`${PLACED}/scale`, [2, 3]],
  ...extension('ior', { ior: 1.8 }),
  ...extension('specular', { specularFactor: 0.7, specularColorFactor: [1, 2, 3] }),
  ...extension('anisotropy', { anisotropyStrength: 0.8, anisotropyRotation: 1 }),
  ...extension('clearcoat', { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.3 }),
  ...extension('diffuse_transmission', {
    diffuseTransmissionFactor: 0.3,
    diffuseTransmissionColorFactor: [1, 0, 0],
  }),
  ...extension('iridescence', { iridescenceFactor: 1, iridescenceIor: 2, iridescenceThicknessMaximum: 300 }),
  ...extension('sheen', { sheenColorFactor: [0, 0.3, 0.5], sheenRoughnessFactor: 0.5 }),
  ...extension('transmission', { transmissionFactor: 0.4 }),
  ...extension('volume', { thicknessFactor: 1, attenuationDistance: 0.5, attenuationColor: [0.5, 1, 1] }),
];

/** A ball whose material has the values, or has its defaults and a clip that gives it the values. */
function ball(isAnimated) {
  const file = new Gltf();
  const index = file.texture(IMAGE, {});
  const material = file.material(
    { baseColorTexture: { index }, metallicFactor: 0.2, roughnessFactor: 0.4 },
    { alphaMode: 'MASK', normalTexture: { index } },
  );
  for (const [path, value] of VALUES) {
    const keys = path.split('/');
    const last = keys.pop();
    const owner = keys.reduce((object, key) => (object[key] ??= {}), file.json.materials[material]);
    if (!isAnimated) owner[last] = value;
  }
  file.node({ mesh: file.mesh({ ...BALL, material }) });
  if (isAnimated)
    file.add('animations', {
      channels: VALUES.map(([path], sampler) => ({
        sampler,
        target: {
          path: 'pointer',
          extensions: { KHR_animation_pointer: { pointer: `/materials/0/${path}` } },
        },
      })),
      samplers: VALUES.map(([, value]) => ({
        input: file.accessor([0], 'SCALAR'),
        output: file.accessor([value].flat(), value.length ? `VEC${value.length}` : 'SCALAR'),
      })),
    });
  return file.glb();
}

it("a clip that sets all of a material's values, from 0 at rest, draws as a file that has them", async function () {
  this.timeout(60_000);
  const beside = '<gl-camera position="0 0 4" fov="30"></gl-camera>';
  const wanted = await pictureOf(await showSource(ball(false), { beside }));
  const canvas = await showSource(ball(true), { beside });
  expect(matchingShare(await pictureOf(canvas), wanted, 3), 'share alike at rest').to.be.below(0.5);
  Object.assign(canvas.firstChild, { fade: 0, animation: 0 });
  expectSamePicture(await pictureOf(canvas), wanted, { tolerance: 1 });
});
