// Iridescence, anisotropy and dispersion beside three.js, and diffuse transmission beside its formula.

import { expect } from 'chai';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { recordCalls } from '../../support/gl-spy.js';
import { Gltf, imageFile, SQUARE } from '../../support/gltf-files.js';
import { mount } from '../../support/harness.js';
import { BALL, meanDifference, TANGENTS } from '../../support/material-ball.js';
import {
  colorAt,
  countPixels,
  expectColor,
  imageUrl,
  matchingShare,
  pictureOf,
  pixelAtClip,
  readPixels,
} from '../../support/pixels.js';
import { oneSquare } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const SIDE = 64;
const grid = (width, height, colorAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => colorAt(x, y)));

const PATCHES = await imageFile(
  grid(4, 2, (x, y) => ['#f2c', '#cff', '#48f', '#fa8', '#86f'][(x + 2 * y) % 5]),
);
/** Broad and smooth, because the two libraries filter what is behind glass differently. */
const STRIPES = await imageFile(grid(64, 1, (x) => `hsl(0 0% ${50 + 35 * Math.sin(x / 4)}%)`));
const SKY = imageUrl(
  grid(
    128,
    64,
    (x, y) => `hsl(0 0% ${50 + 45 * Math.sin((x * Math.PI) / 32) * Math.sin((y * Math.PI) / 32)}%)`,
  ),
);

const metal = (baseColorFactor, roughnessFactor) => ({ baseColorFactor, roughnessFactor });
const brushed = (fields) => [
  metal([0.9, 0.7, 0.5, 1], 0.3),
  { KHR_materials_anisotropy: { anisotropyStrength: 0.9, ...fields } },
];

/** Leaves out the ball's rim. There three.js whitens a film's highlights by the angle of the surface, and we by that of the facet. */
const FILM_FOV = 18;

/** `value` is three.js's name for the amount, and `layer` gives the material's base and its extensions. */
const CASES = {
  'iridescence on metal, with both maps': {
    value: 'iridescence',
    fov: FILM_FOV,
    layer: (map) => [
      metal([0.4, 0.4, 0.4, 1], 0.5),
      {
        KHR_materials_iridescence: {
          iridescenceFactor: 1,
          iridescenceIor: 1.8,
          iridescenceThicknessMinimum: 200,
          iridescenceThicknessMaximum: 500,
          iridescenceTexture: map(),
          iridescenceThicknessTexture: map(),
        },
      },
    ],
  },
  'iridescence on a dielectric of a lower index': {
    value: 'iridescence',
    fov: FILM_FOV,
    layer: () => [
      { baseColorFactor: [0, 0, 0, 1], metallicFactor: 0, roughnessFactor: 0.5 },
      { KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceIor: 2.2 } },
    ],
  },
  'anisotropy along tangents, with a map and a rotation': {
    value: 'anisotropy',
    streams: { TANGENT: TANGENTS },
    layer: (map) => brushed({ anisotropyRotation: 0.6, anisotropyTexture: map() }),
  },
  // The tangents that three.js derives are not of unit length, so it is given true ones. glTF's bitangent points to lower v.
  'anisotropy without tangents': {
    value: 'anisotropy',
    theirStreams: { TANGENT: TANGENTS.map((value, i) => (i % 4 === 3 ? -value : value)) },
    layer: () => brushed({ anisotropyRotation: 0.6 }),
  },
  dispersion: {
    value: 'dispersion',
    hasWall: true,
    layer: () => [
      { metallicFactor: 0, roughnessFactor: 0 },
      {
        KHR_materials_transmission: { transmissionFactor: 1 },
        KHR_materials_volume: { thicknessFactor: 1.5 },
        KHR_materials_dispersion: { dispersion: 30 },
      },
    ],
  },
};

function ballOf({ layer, streams, hasWall }) {
  const file = new Gltf();
  const [base, extensions] = layer(() => ({ index: file.texture(PATCHES) }));
  file.require(...Object.keys(extensions));
  file.node({ mesh: file.mesh({ ...BALL, ...streams, material: file.material(base, { extensions }) }) });
  if (hasWall) {
    const baseColorTexture = { index: file.texture(STRIPES, {}) };
    const material = file.material({ baseColorTexture, metallicFactor: 0 });
    file.node({ mesh: file.mesh({ ...SQUARE, material }), translation: [0, 0, -2], scale: [3, 3, 3] });
  }
  return file.glb();
}

/** The intensities of the sun and of the sky. Each light is judged alone, and all share one program. */
const LIGHTS = { sun: [2.5, 0], sky: [0, 1] };

describe("a material's layers look as they do in three.js, in a sun and in a sky", function () {
  this.timeout(60_000);
  for (const [name, each] of Object.entries(CASES)) {
    it(name, async () => {
      const { fov = 30, theirStreams = each.streams } = each;
      const canvas =
        await mount(`<gl-canvas width="${SIDE}" height="${SIDE}" max-pixel-ratio="1" antialias="off" background="black">
        <gl-camera position="0 0 4" fov="${fov}"></gl-camera><gl-model></gl-model>
        <gl-light position="1 1 2"></gl-light><gl-light type="environment" src="${SKY}"></gl-light></gl-canvas>`);
      const [, model, ourSun, ourSky] = canvas.children;
      model.source = ballOf(each);

      const { scene: stage } = await new GLTFLoader().parseAsync(
        ballOf({ ...each, streams: theirStreams }).buffer,
        '',
      );
      const { material } = stage.children[0];
      const amount = material[each.value];
      const sun = new THREE.DirectionalLight();
      const world = new THREE.Scene().add(stage, sun);
      world.environment = Object.assign(await new THREE.TextureLoader().loadAsync(SKY), {
        mapping: THREE.EquirectangularReflectionMapping,
        colorSpace: THREE.SRGBColorSpace,
      });
      const camera = new THREE.PerspectiveCamera(fov);
      sun.position.set(1, 1, 2);
      camera.position.z = 4;
      const renderer = new THREE.WebGLRenderer();
      renderer.toneMapping = THREE.NeutralToneMapping;
      renderer.setSize(SIDE, SIDE);
      const drawTheirs = (value) => {
        material[each.value] = value;
        renderer.render(world, camera);
        return readPixels(renderer.domElement);
      };
      try {
        for (const [light, intensities] of Object.entries(LIGHTS)) {
          [ourSun.intensity, ourSky.intensity] = [sun.intensity, world.environmentIntensity] = intensities;
          const [ours, theirs, plain] = [await pictureOf(canvas), drawTheirs(amount), drawTheirs(1e-6)];
          expect(meanDifference(plain, theirs), `what the layer changes in the ${light}`).to.be.above(3);
          expect(meanDifference(ours, theirs), `mean difference in the ${light}`).to.be.below(1.5);
          expect(matchingShare(ours, theirs, 12), `share of close pixels in the ${light}`).to.be.above(0.97);
        }
      } finally {
        renderer.dispose();
        renderer.forceContextLoss();
      }
    });
  }
});

const toSrgb = (linear) => 255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const toLinear = (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4;
const EYE = '<gl-camera position="0 0 5" fov="20"></gl-camera>';
const UNGRADED = 'tone-mapping="none"';

describe('diffuse transmission', function () {
  this.timeout(60_000);
  const [BASE, COLOR, FACTOR] = [[0.2, 0.7, 0.4], [1, 0.5, 0.8], 0.75];
  /** The maps' texels on the left and on the right. */
  const HALVES = [
    { x: -0.5, alpha: 1, tint: [255, 200, 100] },
    { x: 0.5, alpha: 0.4, tint: [120, 255, 255] },
  ];
  const leaf = (extensions) =>
    oneSquare(async (file) => {
      const map = async (color) => ({ index: file.texture(await imageFile([HALVES.map(color)])) });
      const KHR_materials_diffuse_transmission = {
        diffuseTransmissionFactor: FACTOR,
        diffuseTransmissionColorFactor: COLOR,
        diffuseTransmissionTexture: await map(({ alpha }) => `rgb(0 0 0 / ${alpha})`),
        diffuseTransmissionColorTexture: await map(({ tint }) => `rgb(${tint.join()})`),
      };
      return {
        material: file.material(
          { baseColorFactor: [...BASE, 1], metallicFactor: 0 },
          { extensions: { KHR_materials_diffuse_transmission, ...extensions } },
        ),
      };
    });
  const MATT = { KHR_materials_specular: { specularFactor: 0 } };

  /** The specification's mix of two Lambertian lobes, for the irradiance on each side divided by π. */
  async function expectLobes(canvas, front, back) {
    const picture = await pictureOf(canvas);
    for (const { x, alpha, tint } of HALVES) {
      const share = FACTOR * alpha;
      const channel = (i) =>
        (1 - share) * BASE[i] * front[i] + share * COLOR[i] * toLinear(tint[i]) * back[i];
      expectColor(pixelAtClip(picture, x, 0), [0, 1, 2].map(channel).map(toSrgb), 2);
    }
  }
  const grey = (level) => [level, level, level];

  it('splits the light of each side as the specification says, and takes shadows from behind', async () => {
    const canvas = await showSource(await leaf(MATT), {
      canvas: UNGRADED,
      beside: `${EYE}<gl-light position="0 3 4" intensity="2"></gl-light>
        <gl-light position="0 -8 -6" intensity="4" shadows></gl-light>
        <gl-mesh shape="box" scale="4 4 .1" position="0 -4 -3" hidden></gl-mesh>`,
    });
    await expectLobes(canvas, grey((2 * 0.8) / Math.PI), grey((4 * 0.6) / Math.PI));
    canvas.querySelector('gl-mesh').hidden = false;
    await expectLobes(canvas, grey((2 * 0.8) / Math.PI), grey(0));
  });

  it('passes the half of a sky that is behind it', async () => {
    const sky = imageUrl(grid(256, 128, (x) => (x < 128 ? '#ff0' : '#0ff')));
    const beside = `${EYE}<gl-light type="environment" src="${sky}"></gl-light>`;
    const canvas = await showSource(await leaf(MATT), { canvas: UNGRADED, beside });
    await expectLobes(canvas, [0, 1, 1], [1, 1, 0]);
  });

  it('loses what the surface mirrors and what its volume absorbs, with a light straight behind', async () => {
    const KHR_materials_volume = {
      thicknessFactor: 2,
      attenuationDistance: 1,
      attenuationColor: [0.5, 1, 0.8],
    };
    const canvas = await showSource(await leaf({ KHR_materials_volume, KHR_materials_ior: { ior: 3 } }), {
      canvas: UNGRADED,
      beside: `<gl-light position="0 0 -1" intensity="${Math.PI}"></gl-light>`,
    });
    await expectLobes(
      canvas,
      grey(0),
      [0.25, 1, 0.64].map((left) => left * (1 - 0.25)),
    );
  });
});

describe('in the studio light', function () {
  this.timeout(60_000);
  const show = (base, extensions, streams) =>
    showSource(ballOf({ layer: () => [base, extensions], streams }), { beside: EYE, canvas: UNGRADED });

  it('a film has the hue of the wavelengths that it reinforces, and only its own code is compiled', async () => {
    // Over a denser base, 2 × ior × thickness is the wavelength that comes back in phase.
    for (const [wavelength, channel] of [
      [650, 0],
      [530, 1],
      [440, 2],
    ]) {
      const film = { iridescenceFactor: 1, iridescenceIor: 2, iridescenceThicknessMaximum: wavelength / 2 };
      let color;
      const { named } = await recordCalls(async () => {
        color = (
          await colorAt(await show(metal([0.35, 0.35, 0.35, 1], 0.6), { KHR_materials_iridescence: film }))
        ).slice(0, 3);
      });
      expect(color.indexOf(Math.max(...color)), `the brightest of ${color}`).to.equal(channel);
      const text = named(/^shaderSource$/)
        .map(({ args }) => args[1])
        .join();
      if (!channel)
        expect(text)
          .to.include('filmReflectance')
          .and.not.match(/brushedLobe|behind|underSheen/);
    }
  });

  it("the key light's highlight stays in its place, and is stretched along the direction of anisotropy", async () => {
    // Where the ball's normal is halfway between the key light and the eye, and points to the left of that and above.
    const [x, y, aside] = [-0.28, 0.37, 0.3];
    const levelsOf = async (anisotropyRotation) => {
      const layer = brushed({ anisotropyStrength: 0.8, anisotropyRotation });
      const picture = await pictureOf(await show(...layer, { TANGENT: TANGENTS }));
      return [
        [x, y],
        [x - aside, y],
        [x, y + aside],
      ].map((place) => pixelAtClip(picture, ...place)[2]);
    };
    const [[middle, left, above], [turnedMiddle, turnedLeft, turnedAbove]] = [
      await levelsOf(0),
      await levelsOf(Math.PI / 2),
    ];
    expect(Math.min(middle, left)).to.be.above(above + 20);
    expect(Math.min(turnedMiddle, turnedAbove)).to.be.above(turnedLeft + 20);
  });

  it('anisotropy with neither tangents nor uvs is left out', async () => {
    const [base, extensions] = brushed();
    const [bare, plain] = [await show(base, extensions, { TEXCOORD_0: undefined }), await show(base, {})];
    expect(countPixels(await pictureOf(bare), (red) => red > 50)).to.be.above(SIDE ** 2 / 2);
    expect(matchingShare(await pictureOf(bare), await pictureOf(plain), 1)).to.equal(1);
  });

  it('a surface that passes all its diffuse light shows the colour of what it passes', async () => {
    const KHR_materials_diffuse_transmission = {
      diffuseTransmissionFactor: 1,
      diffuseTransmissionColorFactor: [1, 0, 0],
    };
    const base = { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 };
    const [red, green, blue] = await colorAt(await show(base, { KHR_materials_diffuse_transmission }));
    expect(green).to.equal(blue);
    expect(red).to.be.above(green + 80);
  });
});
