// Each of glTF's materials on a generated ball, beside three.js with the same file, camera and light.

import { expect } from 'chai';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Gltf, imageFile, SQUARE } from '../../support/gltf-files.js';
import { BALL, meanDifference, TANGENTS } from '../../support/material-ball.js';
import { mount, scene } from '../../support/harness.js';
import { colorAt, matchingShare, pictureOf, readPixels } from '../../support/pixels.js';
import { oneSquare } from '../../support/sample-models.js';

const SIDE = 96;
/** The mean over the whole picture, out of 255. */
const MOST_DIFFERENCE = 1.5;

const CHECKS = await imageFile([
  ['#f80', '#08f4', '#fff'],
  ['#2c4', '#d2d', '#5550'],
]);
const BUMPS = await imageFile([
  ['#c080e0', '#4080e0'],
  ['#80c0e0', '#8040e0'],
]);

const map = (file, image = CHECKS, fields) => ({ index: file.texture(image), ...fields });
const plastic = (file, fields, pbr) =>
  file.material(
    { baseColorFactor: [0.6, 0.2, 0.1, 1], metallicFactor: 0, roughnessFactor: 0.5, ...pbr },
    fields,
  );
const extended = (extensions, pbr) =>
  Object.assign((file) => ({ material: plastic(file, { extensions }, pbr) }), {
    without: (file) => ({ material: plastic(file, {}, pbr) }),
  });

const CASES = {
  'colour and metal maps': (file) => ({
    material: file.material({ baseColorTexture: map(file), metallicRoughnessTexture: map(file, BUMPS) }),
  }),
  'a transformed map on the second uv set': (file) => {
    const extensions = { KHR_texture_transform: { offset: [0.2, 0.1], rotation: 0.5, scale: [2, 2] } };
    const baseColorTexture = map(file, CHECKS, { texCoord: 1, extensions });
    return { TEXCOORD_1: BALL.TEXCOORD_0.toReversed(), material: plastic(file, {}, { baseColorTexture }) };
  },
  'vertex colours': (file) => ({ COLOR_0: TANGENTS.map(Math.abs), material: plastic(file) }),
  'a normal map with tangents': (file) => ({
    TANGENT: TANGENTS,
    material: plastic(file, { normalTexture: map(file, BUMPS) }),
  }),
  'a normal map without them': (file) => ({
    material: plastic(file, { normalTexture: map(file, BUMPS, { scale: 2 }) }),
  }),
  'occlusion and emission': (file) => ({
    material: plastic(file, {
      occlusionTexture: map(file),
      emissiveTexture: map(file, BUMPS),
      emissiveFactor: [0, 0.1, 0.2],
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 3 } },
    }),
  }),
  'a mask on two sides': (file) => ({
    material: plastic(file, { alphaMode: 'MASK', doubleSided: true }, { baseColorTexture: map(file) }),
  }),
  blending: (file) => ({ material: plastic(file, { alphaMode: 'BLEND' }, { baseColorTexture: map(file) }) }),
  'ior and specular': extended({
    KHR_materials_ior: { ior: 3 },
    KHR_materials_specular: { specularColorFactor: [0.2, 1, 2] },
  }),
  clearcoat: extended(
    { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.45 } },
    { baseColorFactor: [0, 0, 0, 1], metallicFactor: 1 },
  ),
  sheen: extended(
    { KHR_materials_sheen: { sheenColorFactor: [0, 0.6, 1], sheenRoughnessFactor: 0.5 } },
    { baseColorFactor: [0, 0, 0, 1] },
  ),
  'transmission and volume': extended(
    {
      KHR_materials_transmission: { transmissionFactor: 1 },
      KHR_materials_volume: { thicknessFactor: 1, attenuationColor: [0.3, 0.9, 0.9], attenuationDistance: 1 },
    },
    { baseColorFactor: [1, 1, 1, 1], roughnessFactor: 0.1 },
  ),
  'a light of its own': (file) => {
    file.json.extensions = {
      KHR_lights_punctual: {
        lights: [{ type: 'spot', color: [0, 1, 0.5], intensity: 30, spot: { outerConeAngle: 0.3 } }],
      },
    };
    file.node({ translation: [-0.5, 0, 4], extensions: { KHR_lights_punctual: { light: 0 } } });
    return { material: plastic(file) };
  },
};

function ballBeforeWall(describe) {
  const file = new Gltf();
  file.node({ mesh: file.mesh({ ...BALL, ...describe(file) }) });
  const wall = plastic(file, {}, { baseColorFactor: [1, 1, 1, 1], baseColorTexture: map(file, BUMPS) });
  file.node({ mesh: file.mesh({ ...SQUARE, material: wall }), translation: [0, 0, -2], scale: [3, 3, 3] });
  return file.glb();
}

async function drawOurs(bytes, ambient) {
  const canvas = await mount(`<gl-canvas width="${SIDE}" height="${SIDE}" max-pixel-ratio="1" antialias="off">
    <gl-camera position="0 0 4" fov="30"></gl-camera><gl-model></gl-model>
    <gl-light position="1 1 1" intensity="2.5"></gl-light><gl-light type="ambient" intensity="${ambient}"></gl-light></gl-canvas>`);
  canvas.querySelector('gl-model').source = bytes;
  return pictureOf(canvas);
}

async function drawTheirs(bytes, ambient) {
  const { scene: stage } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const sun = new THREE.DirectionalLight('white', 2.5);
  const camera = new THREE.PerspectiveCamera(30);
  sun.position.set(1, 1, 1);
  camera.position.z = 4;
  const renderer = new THREE.WebGLRenderer();
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.setSize(SIDE, SIDE);
  renderer.render(stage.add(sun, new THREE.AmbientLight('white', ambient)), camera);
  const picture = readPixels(renderer.domElement);
  renderer.dispose();
  renderer.forceContextLoss();
  return picture;
}

describe("a model's materials look as they do in three.js", function () {
  this.timeout(60_000);
  for (const [name, describeBall] of Object.entries(CASES)) {
    it(name, async () => {
      const bytes = ballBeforeWall(describeBall);
      // three.js's fit to the integral of sheen is some 30% below glTF's, so only the lobe itself is compared.
      const ambient = name === 'sheen' ? 0 : 0.6;
      const without = describeBall.without ?? ((file) => ({ material: plastic(file) }));
      const plain = await drawTheirs(ballBeforeWall(without), ambient);
      const [ours, theirs] = [await drawOurs(bytes, ambient), await drawTheirs(bytes, ambient)];
      expect(meanDifference(plain, theirs), 'what the feature changes').to.be.above(2 * MOST_DIFFERENCE);
      expect(meanDifference(ours, theirs)).to.be.below(MOST_DIFFERENCE);
    });
  }
});

describe('glass', () => {
  const pane = () =>
    oneSquare(
      extended(
        { KHR_materials_transmission: { transmissionFactor: 1 } },
        { baseColorFactor: [1, 1, 1, 1], roughnessFactor: 0 },
      ),
    );

  it('lets the page show where the canvas is clear', async () => {
    const canvas = await mount('<gl-canvas><gl-model></gl-model></gl-canvas>');
    canvas.firstChild.source = await pane();
    expect((await colorAt(canvas))[3]).to.be.within(1, 40);
  });

  it("does not show its triangles' edges when it is solid and antialiased", async () => {
    const file = new Gltf();
    const extensions = {
      KHR_materials_transmission: { transmissionFactor: 1 },
      KHR_materials_volume: { thicknessFactor: 1 },
    };
    const base = { baseColorFactor: [0.3, 0.3, 0.3, 1], metallicFactor: 0, roughnessFactor: 0 };
    file.node({ mesh: file.mesh({ ...BALL, material: file.material(base, { extensions }) }) });
    const pictures = [];
    for (const antialias of ['on', 'off']) {
      const canvas =
        await mount(`<gl-canvas width="${SIDE}" height="${SIDE}" background="white" antialias="${antialias}">
        <gl-model></gl-model><gl-camera position="0 0 4" fov="18"></gl-camera></gl-canvas>`);
      canvas.firstElementChild.source = file.glb();
      pictures.push(await pictureOf(canvas));
    }
    expect(matchingShare(...pictures, 4)).to.be.above(0.99);
  });

  for (const antialias of ['on', 'off']) {
    it(`shows what is behind it nearly unchanged, before an effect too, with antialiasing ${antialias}`, async () => {
      const canvas = await scene(
        '<gl-model></gl-model><gl-mesh shape="plane" shading="unlit" color="#38c" position="0 0 -1"></gl-mesh>',
        `antialias="${antialias}"`,
      );
      canvas.firstChild.source = await pane();
      const effect =
        '<gl-effect><gl-shader fragment="void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p / iResolution.xy); }"></gl-shader></gl-effect>';
      for (const addition of ['', effect]) {
        canvas.insertAdjacentHTML('beforeend', addition);
        const color = await colorAt(canvas);
        [0x33, 0x88, 0xcc].forEach((wanted, i) => expect(color[i]).to.be.closeTo(wanted, 20));
      }
    });
  }
});
