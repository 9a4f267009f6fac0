// What attributes say of a material, beside the same material in a glTF file.

import { expect } from 'chai';
import { ballFile, LAMPS, patches, showMesh, showModel, YELLOW_PLASTIC } from '../../support/layered-ball.js';
import { TANGENTS } from '../../support/material-ball.js';
import { expectSamePicture, matchingShare, pictureOf } from '../../support/pixels.js';

const layers = (byName) => ({
  extensions: Object.fromEntries(
    Object.entries(byName).map(([name, fields]) => [`KHR_materials_${name}`, fields]),
  ),
});
/** sRGB 0x80, as linear light. */
const HALF = 0.2158605;

/** Each has its attributes, the names of its textures, and its fields in a file. */
const CASES = {
  'solid, tinted glass that disperses': [
    'transmission=".9" ior="1.7" thickness="1.5" material="attenuation-color: #80ff80; attenuation-distance: 2; dispersion: 4"',
    ['transmission', 'thickness'],
    (map) =>
      layers({
        transmission: { transmissionFactor: 0.9, transmissionTexture: map() },
        ior: { ior: 1.7 },
        dispersion: { dispersion: 4 },
        volume: {
          thicknessFactor: 1.5,
          thicknessTexture: map(),
          attenuationColor: [HALF, 1, HALF],
          attenuationDistance: 2,
        },
      }),
  ],
  'a clearcoat': [
    'clearcoat=".9" material="clearcoat-roughness: .4; clearcoat-normal-scale: .5"',
    ['clearcoat', 'clearcoat-roughness', 'clearcoat-normal'],
    (map) =>
      layers({
        clearcoat: {
          clearcoatFactor: 0.9,
          clearcoatRoughnessFactor: 0.4,
          clearcoatTexture: map(),
          clearcoatRoughnessTexture: map(),
          clearcoatNormalTexture: map({ scale: 0.5 }),
        },
      }),
  ],
  'sheen and specular colour': [
    'sheen="#8080ff" material="sheen-roughness: .5; specular: .8; specular-color: #ff80ff"',
    ['sheen', 'sheen-roughness', 'specular', 'specular-color'],
    (map) =>
      layers({
        sheen: {
          sheenColorFactor: [HALF, HALF, 1],
          sheenRoughnessFactor: 0.5,
          sheenColorTexture: map(),
          sheenRoughnessTexture: map(),
        },
        specular: {
          specularFactor: 0.8,
          specularColorFactor: [1, HALF, 1],
          specularTexture: map(),
          specularColorTexture: map(),
        },
      }),
  ],
  'brushed metal under a film': [
    `metalness="1" anisotropy=".8" iridescence=".9" material="anisotropy-rotation: 30deg; iridescence-ior: 1.8;
      iridescence-thickness-minimum: 200; iridescence-thickness-maximum: 500nm"`,
    ['anisotropy', 'iridescence', 'iridescence-thickness'],
    (map) => ({
      pbrMetallicRoughness: { ...YELLOW_PLASTIC, metallicFactor: 1 },
      ...layers({
        anisotropy: { anisotropyStrength: 0.8, anisotropyRotation: Math.PI / 6, anisotropyTexture: map() },
        iridescence: {
          iridescenceFactor: 0.9,
          iridescenceIor: 1.8,
          iridescenceThicknessMinimum: 200,
          iridescenceThicknessMaximum: 500,
          iridescenceTexture: map(),
          iridescenceThicknessTexture: map(),
        },
      }),
    }),
  ],
  'diffuse transmission, and emission above 1': [
    'emissive="blue" emissive-intensity="3" material="diffuse-transmission: .7; diffuse-transmission-color: #ff8080"',
    ['emissive', 'diffuse-transmission', 'diffuse-transmission-color'],
    (map) => ({
      emissiveFactor: [0, 0, 1],
      emissiveTexture: map(),
      ...layers({
        emissive_strength: { emissiveStrength: 3 },
        diffuse_transmission: {
          diffuseTransmissionFactor: 0.7,
          diffuseTransmissionColorFactor: [1, HALF, HALF],
          diffuseTransmissionTexture: map(),
          diffuseTransmissionColorTexture: map(),
        },
      }),
    }),
  ],
};

const PLAIN = ballFile(() => ({}));

describe('a material in attributes', () => {
  for (const [name, [attributes, maps, fieldsWith]] of Object.entries(CASES))
    it(`is the same as in a file, on a mesh, a model and a part: ${name}`, async () => {
      const textures = maps.map((map) => patches(map)).join('');
      const { picture } = await showModel(ballFile(fieldsWith), '', '', LAMPS);
      const mesh = await showMesh(attributes, textures, LAMPS);
      expectSamePicture(mesh.picture, picture, { tolerance: 1 });
      expectSamePicture((await showModel(PLAIN, attributes, textures, LAMPS)).picture, picture, {
        tolerance: 1,
      });
      const part = `<gl-part name="ball" ${attributes}>${textures}</gl-part>`;
      expectSamePicture((await showModel(PLAIN, '', part, LAMPS)).picture, picture, { tolerance: 1 });

      mesh.element.replaceChildren();
      const unmapped = await pictureOf(mesh.canvas);
      expect(matchingShare(unmapped, picture, 2), 'share that the maps leave alone').to.be.below(0.97);
      const bare = ballFile(() => fieldsWith(() => undefined));
      expectSamePicture(unmapped, (await showModel(bare, '', '', LAMPS)).picture, { tolerance: 1 });
    });

  it('cuts at alpha-cutoff as a masked file does', async () => {
    const alphas = Array.from({ length: TANGENTS.length }, (_, i) => (i % 4 < 3 ? 1 : i / TANGENTS.length));
    const file = (fields) => ballFile(() => fields, { COLOR_0: alphas });
    const { picture } = await showModel(file({ alphaMode: 'MASK', alphaCutoff: 0.45 }));
    const mesh = await showMesh('alpha-cutoff=".45"');
    expect(matchingShare(mesh.picture, picture, 1)).to.be.below(0.9);
    mesh.element.colors = alphas;
    expectSamePicture(await pictureOf(mesh.canvas), picture, { tolerance: 1 });
    const blended = file({ alphaMode: 'BLEND' });
    expectSamePicture((await showModel(blended, 'alpha-cutoff=".45"')).picture, picture);
  });

  it('takes a part’s values before its model’s, and those before the file’s', async () => {
    const coated = (clearcoatFactor, clearcoatRoughnessFactor, ior) =>
      ballFile(() => layers({ clearcoat: { clearcoatFactor, clearcoatRoughnessFactor }, ior: { ior } }));
    const part = '<gl-part name="ball" clearcoat="1" material="specular: 1"></gl-part>';
    const { picture } = await showModel(
      coated(0.1, 0.9, 3),
      'clearcoat=".4" material="clearcoat-roughness: .2"',
      part,
    );
    expectSamePicture(picture, (await showModel(coated(1, 0.2, 3))).picture);
  });

  it('replaces the map of a file’s layer with a texture alone', async () => {
    const file = (hasMap) =>
      ballFile((map) =>
        layers({ transmission: { transmissionFactor: 1, transmissionTexture: hasMap ? map() : undefined } }),
      );
    const { picture } = await showModel(file(false), '', patches('transmission'));
    expectSamePicture(picture, (await showModel(file(true))).picture, { tolerance: 1 });
  });

  it('turns and repeats a normal map on a model that has tangents as on a mesh', async () => {
    const map = patches('normal', 'repeat="3" rotation="70"');
    const { picture } = await showModel(
      ballFile(() => ({}), { TANGENT: TANGENTS }),
      '',
      map,
    );
    expectSamePicture(picture, (await showMesh('', map)).picture, { tolerance: 1 });
  });

  it('keeps the sheen of cloth off a decal', async () => {
    const decal = `<gl-decal size="9">${patches()}</gl-decal>`;
    const cloth = await showMesh('sheen="white" material="sheen-roughness: .5"', decal, LAMPS);
    const plain = await showMesh('', decal, LAMPS);
    for (const { canvas } of [cloth, plain]) canvas.firstElementChild.fov = 15;
    expectSamePicture(await pictureOf(cloth.canvas), await pictureOf(plain.canvas));
  });
});
