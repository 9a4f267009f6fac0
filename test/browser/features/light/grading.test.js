import { expect } from 'chai';
import * as THREE from 'three';
import { Gltf } from '../../support/gltf-files.js';
import { recordCalls } from '../../support/gl-spy.js';
import { scene } from '../../support/harness.js';
import { colorAt, expectColor, expectSamePicture, matchingShare, pictureOf } from '../../support/pixels.js';
import { fileUrl, radianceFile, room } from '../../support/radiance.js';
import { square } from '../../support/sample-models.js';
import { CAMERA, drawWithThree, hdrTexture, sized } from '../../support/three-lighting.js';

const CURVES = {
  neutral: THREE.NeutralToneMapping,
  aces: THREE.ACESFilmicToneMapping,
  agx: THREE.AgXToneMapping,
  none: THREE.LinearToneMapping,
};

/** Every hue around the horizon, and ten stops from floor to ceiling. It is smooth, so that resampling changes little. */
const spectrum = radianceFile(1024, 512, (u, v) =>
  [0, 2, 4].map(
    (phase) =>
      (1.05 + Math.sin(16 * Math.PI * u + phase)) * 2 ** (40 * (Math.min(Math.max(v, 0.35), 0.6) - 0.52)),
  ),
);

const skyOf = (bytes, attributes = '') =>
  `<gl-light type="environment" skybox src="${fileUrl(bytes)}" ${attributes}></gl-light>`;

const withSky = (world, bytes) =>
  (world.background = Object.assign(hdrTexture(bytes), {
    mapping: THREE.EquirectangularReflectionMapping,
    needsUpdate: true,
  }));

describe('exposure and tone-mapping', () => {
  for (const [name, toneMapping] of Object.entries(CURVES)) {
    it(`"${name}" is within 3/255 of three.js at every pixel`, async () => {
      const glows = Array.from({ length: 36 }, (_, i) => ({
        color: `hsl(${50 * i} ${100 - 15 * (i % 6)}% ${8 + 2 * i}%)`,
        position: [(i % 6) - 2.5, Math.floor(i / 6) - 2.5, 0],
      }));
      for (const exposure of [0.5, 6]) {
        const planes = glows.map(
          ({ color, position }) =>
            `<gl-mesh shape="plane" emissive="${color}" position="${position}"></gl-mesh>`,
        );
        const markup = `${CAMERA}<gl-light intensity="0"></gl-light>${planes.join('')}`;
        const canvas = await scene(markup, `${sized} tone-mapping="${name}" exposure="${exposure}"`);
        const theirs = drawWithThree((world, renderer) => {
          Object.assign(renderer, { toneMapping, toneMappingExposure: exposure });
          for (const { color, position } of glows) {
            const material = new THREE.MeshStandardMaterial({ emissive: color.replaceAll(' ', ',') });
            world.add(new THREE.Mesh(new THREE.PlaneGeometry().translate(...position), material));
          }
        });
        // A pixel on the border of two planes may go to either.
        expectSamePicture(await pictureOf(canvas), theirs, { tolerance: 3, share: 0.999 });
      }
    });

    it(`"${name}" is not applied twice to what shows through glass`, async () => {
      const file = new Gltf();
      const material = file.add('materials', {
        pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 },
        extensions: { KHR_materials_transmission: { transmissionFactor: 1 }, KHR_materials_ior: { ior: 1 } },
      });
      file.node({ mesh: file.mesh(square(0.3, { material })), translation: [0, 0, 0.5] });
      const wall =
        '<gl-light intensity="0"></gl-light><gl-mesh shape="plane" scale="2" emissive="#975"></gl-mesh>';
      const canvas = await scene(
        `${wall}<gl-model src="${fileUrl(file.glb())}"></gl-model>`,
        `tone-mapping="${name}" exposure="2"`,
      );
      expectColor(await colorAt(canvas, 0, 0), await colorAt(canvas, 0.8, 0), 2);
    });
  }

  for (const light of ['', '<gl-light intensity="3" position="0 0 1"></gl-light>'])
    it(`apply to ${light ? 'a' : 'the studio'} light, and leave no trace when removed`, async () => {
      const canvas = await scene(
        `<gl-camera></gl-camera>${light}<gl-mesh shape="sphere" color="#864"></gl-mesh>`,
      );
      const plain = await pictureOf(canvas);
      canvas.exposure = 1;
      expectSamePicture(await pictureOf(canvas), plain, { tolerance: 1 });
      for (const change of [{ exposure: 2 }, { exposure: 1, toneMapping: 'agx' }, { toneMapping: 'aces' }]) {
        const before = await pictureOf(canvas);
        Object.assign(canvas, change);
        expect(matchingShare(await pictureOf(canvas), before, 4)).to.be.below(0.7);
      }
      Object.assign(canvas, { exposure: null, toneMapping: null });
      expectSamePicture(await pictureOf(canvas), plain);
    });
});

describe("an environment's rotation and blur", () => {
  it('turn and expose the skybox as in three.js', async () => {
    const canvas = await scene(
      CAMERA + skyOf(spectrum, 'rotation="0 70 0"'),
      `${sized} tone-mapping="agx" exposure="2"`,
    );
    const theirs = drawWithThree((world, renderer) => {
      Object.assign(renderer, { toneMapping: CURVES.agx, toneMappingExposure: 2 });
      withSky(world, spectrum);
      world.backgroundRotation.y = THREE.MathUtils.degToRad(70);
    });
    expectSamePicture(await pictureOf(canvas), theirs, { tolerance: 3 });
  });

  const hdr = radianceFile(512, 256, room);
  const ball = '<gl-mesh shape="sphere" metalness="1" roughness=".2" segments="96"></gl-mesh>';

  it('turn the light as turning the camera the other way does', async () => {
    const turned = await scene(`<gl-camera yaw="0"></gl-camera>${skyOf(hdr, 'rotation="0 90 0"')}${ball}`);
    const walked = await scene(`<gl-camera yaw="-90"></gl-camera>${skyOf(hdr)}${ball}`);
    expectSamePicture(await pictureOf(turned), await pictureOf(walked), { tolerance: 2, share: 0.999 });
    walked.firstChild.yaw = 0;
    expect(matchingShare(await pictureOf(turned), await pictureOf(walked), 8)).to.be.below(0.9);
  });

  it('turn about each axis as a mesh does', async () => {
    const seen = async (position, up, attributes) =>
      pictureOf(
        await scene(`<gl-camera position="${position}" up="${up}"></gl-camera>${skyOf(hdr, attributes)}`),
      );
    const turn = new THREE.Euler(...[20, 50, -35].map(THREE.MathUtils.degToRad));
    const turned = (...vector) => new THREE.Vector3(...vector).applyEuler(turn).toArray();
    expectSamePicture(
      await seen(turned(0, 0, 3), turned(0, 1, 0), 'rotation="20 50 -35"'),
      await seen([0, 0, 3], [0, 1, 0]),
      { tolerance: 2 },
    );
  });

  it('blur the sky, also when a framework assigns blur', async () => {
    const canvas = await scene(`<gl-camera position="0 0 3"></gl-camera>${skyOf(spectrum)}`);
    const light = canvas.lastChild;
    const spread = async () => {
      const { data } = await pictureOf(canvas);
      const greens = data.filter((_, i) => i % 4 === 1);
      return Math.max(...greens) - Math.min(...greens);
    };
    const sharp = await spread();
    light.blur = 1;
    expect(await spread()).to.be.below(sharp / 4);
    expect([light.skyboxBlur, typeof light.blur]).to.deep.equal([1, 'function']);
    light.setAttribute('blur', '0');
    expect(await spread()).to.equal(sharp);
  });
});

describe('<gl-animate> on exposure', () => {
  it('starts from 1, and links no program as it goes', async () => {
    const ball = '<gl-mesh shape="sphere" color="#864"></gl-mesh>';
    const canvas = await scene(`<gl-animate attribute="exposure" to="3"></gl-animate>${ball}`, 'paused');
    const still = await scene(ball, 'exposure="1"');
    expectSamePicture(await pictureOf(canvas), await pictureOf(still));
    canvas.time = 0.5;
    const { count } = await recordCalls(() => canvas.drawn());
    expect(count(/^linkProgram/)).to.equal(0);
    still.exposure = 2;
    expectSamePicture(await pictureOf(canvas), await pictureOf(still));
    canvas.firstChild.remove();
    expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(ball)));
  });
});
