import { expect } from 'chai';
import fc from 'fast-check';
import * as THREE from 'three';
import { Diagnostic } from '../../../../src/diagnostics/diagnostic.ts';
import { parseRadiance } from '../../../../src/features/light/radiance.ts';
import { recordCalls } from '../../support/gl-spy.js';
import { scene, takeError, takeErrors } from '../../support/harness.js';
import { shader } from '../../support/markup.js';
import {
  BLACK,
  colorAt,
  countPixels,
  expectColor,
  imageUrl,
  pictureOf,
  pixelAt,
} from '../../support/pixels.js';
import { fileUrl, radianceFile, room } from '../../support/radiance.js';
import { CAMERA, drawWithThree, hdrTexture, SIDE, sized } from '../../support/three-lighting.js';

/** Over the pixels that either picture lights, so that the background cannot flatter it. */
function expectCloseToThree(ours, theirs) {
  let sum = 0;
  let lit = 0;
  for (let i = 0; i < ours.data.length; i += 4) {
    const channels = [i, i + 1, i + 2];
    if (channels.every((at) => !ours.data[at] && !theirs.data[at])) continue;
    lit++;
    for (const at of channels) sum += Math.abs(ours.data[at] - theirs.data[at]) / 3;
  }
  expect(lit).to.be.above(3000);
  expect(sum / lit, 'mean difference, of 255').to.be.below(4);
}

const placed = (object, ...position) => (object.position.set(...position), object);

describe('a grid of spheres over metalness and roughness matches three.js', () => {
  const grid = Array.from({ length: 25 }, (_, i) => ({
    x: (i % 5) - 2,
    y: Math.floor(i / 5) - 2,
    roughness: (i % 5) / 4,
    metalness: Math.floor(i / 5) / 4,
  }));
  const spheres = grid
    .map(
      ({ x, y, roughness, metalness }) =>
        `<gl-mesh shape="sphere" color="#e09050" position="${x} ${y}" roughness="${roughness}" metalness="${metalness}"></gl-mesh>`,
    )
    .join('');
  const hdr = radianceFile(512, 256, room);
  const environment = (world, texture) =>
    (world.environment = Object.assign(texture, {
      mapping: THREE.EquirectangularReflectionMapping,
      needsUpdate: true,
    }));

  for (const [name, markup, addLights] of [
    [
      'ambient',
      '<gl-light type="ambient" color="#cdf" intensity="2"></gl-light>',
      (world) => world.add(new THREE.AmbientLight('#cdf', 2)),
    ],
    [
      'directional',
      '<gl-light position="-2 3 4" intensity="3"></gl-light>',
      (world) => world.add(placed(new THREE.DirectionalLight('#fff', 3), -2, 3, 4)),
    ],
    [
      'point, in a group',
      '<gl-group position="1 0 1" rotation="0 -90 0"><gl-light type="point" position="2 1 0" color="#fec" intensity="30" range="7"></gl-light></gl-group>',
      (world) => world.add(placed(new THREE.PointLight('#fec', 30, 7), 1, 1, 3)),
    ],
    [
      'spot',
      '<gl-light type="spot" position="0 2 5" angle="25" penumbra=".4" intensity="90"></gl-light>',
      (world) => world.add(placed(new THREE.SpotLight('#fff', 90, 0, (25 * Math.PI) / 180, 0.4), 0, 2, 5)),
    ],
    [
      'environment',
      `<gl-light type="environment" src="${fileUrl(hdr)}"></gl-light>`,
      (world) => environment(world, hdrTexture(hdr)),
    ],
  ]) {
    it(name, async function () {
      this.timeout(90_000);
      const canvas = await scene(CAMERA + markup + spheres, sized);
      const theirs = drawWithThree((world) => {
        addLights(world);
        const geometry = new THREE.SphereGeometry(0.5, 48, 24);
        for (const { x, y, ...finish } of grid)
          world.add(
            placed(
              new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: '#e09050', ...finish })),
              x,
              y,
              0,
            ),
          );
      });
      expectCloseToThree(await pictureOf(canvas), theirs);
      expect(canvas.stats.drawCalls).to.equal(1);
    });
  }
});

describe('material maps', () => {
  it('match three.js, on a surface that is turned, stretched and mirrored', async () => {
    const maps = {
      '': [
        'map',
        [
          ['#c84', '#48c'],
          ['#eee', '#6a6'],
        ],
      ],
      normal: [
        'normalMap',
        [
          ['#c080e0', '#80c0e0'],
          ['#4080e0', '#8040e0'],
        ],
      ],
      'metalness-roughness': [
        'roughnessMap',
        [
          ['#0080ff', '#00ff00'],
          ['#006000', '#00c080'],
        ],
      ],
      emissive: [
        'emissiveMap',
        [
          ['#000', '#000'],
          ['#500', '#005'],
        ],
      ],
    };
    const textures = Object.entries(maps).map(
      ([name, [, rows]]) =>
        `<gl-texture name="${name}" filter="nearest" src="${imageUrl(rows)}"></gl-texture>`,
    );
    const canvas = await scene(
      `${CAMERA}<gl-light position="3 2 4" intensity="2"></gl-light><gl-light type="ambient"></gl-light>
      <gl-mesh shape="plane" rotation="-20 25 10" scale="-5 3 1">${textures.join('')}</gl-mesh>`,
      sized,
    );
    const material = new THREE.MeshStandardMaterial({ metalness: 1, roughness: 1, emissive: '#fff' });
    for (const [key, rows] of Object.values(maps)) {
      const colorSpace = key === 'map' || key === 'emissiveMap' ? THREE.SRGBColorSpace : THREE.NoColorSpace;
      material[key] = Object.assign(await new THREE.TextureLoader().loadAsync(imageUrl(rows)), {
        magFilter: THREE.NearestFilter,
        colorSpace,
      });
    }
    material.metalnessMap = material.roughnessMap;
    const theirs = drawWithThree((world) => {
      const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), material);
      mesh.rotation.set(...[-20, 25, 10].map(THREE.MathUtils.degToRad));
      mesh.scale.set(-5, 3, 1);
      world.add(mesh, placed(new THREE.DirectionalLight('#fff', 2), 3, 2, 4), new THREE.AmbientLight());
    });
    expectCloseToThree(await pictureOf(canvas), theirs);
  });
});

describe('an occlusion map', () => {
  it('dims the light from all around, and not a direct light', async () => {
    const occluded = `<gl-mesh shape="plane" roughness="1" color="#888"><gl-texture name="occlusion" src="${imageUrl([['black']])}"></gl-texture></gl-mesh>`;
    const canvas = await scene(
      `<gl-light type="ambient" position="0 0 1" intensity="3.14"></gl-light>${occluded}`,
    );
    expectColor(await colorAt(canvas), BLACK);
    canvas.firstChild.type = 'directional';
    expect((await colorAt(canvas))[0]).to.be.above(110);
  });
});

describe('lights', () => {
  const wall = '<gl-mesh shape="plane" scale="2" color="#888" roughness="1"></gl-mesh>';

  it('replace the studio light while there are any, and link nothing when only numbers change', async () => {
    const canvas = await scene(wall);
    const studio = await colorAt(canvas);
    canvas.insertAdjacentHTML('beforeend', '<gl-light position="0 0 -1"></gl-light>');
    expectColor(await colorAt(canvas), BLACK);
    const { count } = await recordCalls(
      () => (
        Object.assign(canvas.lastChild, { position: '0 0 1', color: 'red', intensity: Math.PI }),
        canvas.drawn()
      ),
    );
    expect(count(/^linkProgram|^bufferData/)).to.equal(0);
    expectColor(await colorAt(canvas), [0x88, 0, 0], 4);
    Object.assign(canvas.lastChild, { type: 'environment', color: null, intensity: 1 });
    expectColor(await colorAt(canvas), studio);
    canvas.lastChild.hidden = true;
    expectColor(await colorAt(canvas), studio);
  });

  it('past the limit are refused, and the rest shine', async () => {
    const canvas = await scene(wall + '<gl-light type="ambient" intensity=".1"></gl-light>'.repeat(33));
    expect(takeError('limit-exceeded', '32 lights').element).to.equal(canvas.lastChild);
    expect((await colorAt(canvas))[0]).to.be.above(100);
  });

  it('show an ordinary panorama as a skybox, with its middle towards +x and its top up', async () => {
    const quarters = [
      ['blue', 'red', 'red', 'lime', 'lime', 'white', 'white', 'blue'],
      Array(8).fill('#333'),
    ];
    const rows = quarters.flatMap((row) => Array(4).fill(row));
    const canvas = await scene(
      `<gl-camera position="0 0 0" target="1 1 0"></gl-camera><gl-light type="environment" skybox src="${imageUrl(rows)}"></gl-light>`,
    );
    expectColor(await colorAt(canvas), [0, 255, 0]);
    canvas.firstChild.target = '0 1 -1';
    expectColor(await colorAt(canvas), [255, 0, 0]);
    canvas.firstChild.target = '0 -1 -1';
    expectColor(await colorAt(canvas), [0x33, 0x33, 0x33]);
  });
});

describe('Radiance files', () => {
  for (const packed of [true, false]) {
    it(`give the light that was written, ${packed ? 'packed' : 'plain'}`, () => {
      const { faces, width, height } = parseRadiance(radianceFile(40, 20, room, packed));
      expect([width, height]).to.deep.equal([40, 20]);
      for (let i = 0; i < 800; i++) {
        const light = room(((i % 40) + 0.5) / 40, (Math.floor(i / 40) + 0.5) / 20);
        light.forEach((channel, at) =>
          expect(faces[0][4 * i + at]).to.be.closeTo(channel, Math.max(...light) / 128),
        );
      }
    });
  }

  it('that are damaged give finite light or a clear problem', () => {
    const whole = radianceFile(40, 20, room);
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 4 });
    const property = fc.property(damage, fc.nat(2 * whole.length), (edits, length) => {
      const bytes = whole.slice(0, length);
      for (const [at, value] of edits) bytes[at] = value;
      try {
        expect(parseRadiance(bytes).faces[0].every(Number.isFinite)).to.equal(true);
      } catch (problem) {
        expect(problem).to.be.instanceOf(Diagnostic);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(() => parseRadiance(new TextEncoder().encode('#?RADIANCE\n\n-Y 4000 +X 8000\n'))).to.throw(
      Diagnostic,
      'cut short',
    );
  });

  it('that are cut short are named, and the scene still draws', async () => {
    const url = fileUrl(radianceFile(40, 20, room).slice(0, 300));
    const canvas = await scene(
      `<gl-light type="environment" src="${url}"></gl-light><gl-mesh shape="box"></gl-mesh>`,
    );
    takeError('load-failed', url, 'cut short');
    expect((await colorAt(canvas))[0]).to.be.above(200);
  });
});

describe('shadows', () => {
  // The camera looks straight down on a floor 8 across, with a ball above it.
  const FROM_ABOVE = '<gl-camera position="0 4 0" fov="90" projection="orthographic"></gl-camera>';
  const floor = (scale = 8) => `<gl-mesh shape="plane" rotation="-90 0 0" scale="${scale}"></gl-mesh>`;
  const ball = '<gl-mesh shape="sphere" position="0 1 0"></gl-mesh>';

  /** How far the ray from a point towards the light passes from the middle of the ball. */
  function missesBallBy(point, toLight) {
    const ray = new THREE.Ray(point, toLight.normalize());
    return ray.distanceToPoint(new THREE.Vector3(0, 1, 0));
  }

  for (const [type, position, floorScale] of [
    ['directional', [2, 2, 1], 8],
    ['directional', [-3, 1, 0.5], 500],
    ['spot', [2, 4, 1], 8],
    ['point', [1.2, 2.2, 1.2], 8],
    ['point', [-0.9, 3, -0.2], 8],
  ]) {
    it(`of a ${type} light at ${position} fall where a ray cast says at a softness of 0, with a smooth edge and no acne elsewhere`, async () => {
      const canvas = await scene(
        `${FROM_ABOVE}<gl-light type="${type}" position="${position}" softness="0" intensity="${type === 'directional' ? 3 : 30}"></gl-light>${floor(floorScale)}${ball}`,
        sized,
      );
      const unshadowed = await pictureOf(canvas);
      canvas.querySelector('gl-light').shadows = true;
      const picture = await pictureOf(canvas);
      const counts = { dark: 0, wrong: 0 };
      for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const point = new THREE.Vector3(
          (((pixel % SIDE) + 0.5) / SIDE) * 8 - 4,
          0,
          ((Math.floor(pixel / SIDE) + 0.5) / SIDE) * 8 - 4,
        );
        const light = new THREE.Vector3(...position);
        const gap =
          point.length() < 0.5
            ? Infinity
            : missesBallBy(point, type === 'directional' ? light : light.sub(point));
        const [shade, full] = [picture.data[4 * pixel], unshadowed.data[4 * pixel]];
        if (gap < 0.45 && full > 0) counts.dark++;
        if (gap < 0.45 ? shade > 0 : gap > 0.55 && Math.abs(shade - full) > (gap === Infinity ? 12 : 1))
          counts.wrong++;
      }
      expect(counts.dark).to.be.above(300);
      expect(counts.wrong).to.equal(0);
      const isBetween = (i) => picture.data[i] > 0 && picture.data[i] < unshadowed.data[i] - 5;
      expect(picture.data.filter((_, i) => i % 4 === 0 && isBetween(i)).length).to.be.above(0);
    });
  }

  it('are drawn again only when a caster or the light moves', async () => {
    const canvas = await scene(`${FROM_ABOVE}<gl-light shadows></gl-light>${floor()}${ball}`);
    const [camera, light, , mesh] = canvas.children;
    const callsAfter = async (change) => (change(), await canvas.drawn(), canvas.stats.drawCalls);
    expect(await callsAfter(() => (camera.position = '1 4 1'))).to.equal(2);
    expect(await callsAfter(() => (mesh.color = light.color = 'red'))).to.equal(2);
    // Two more for the casters, and one for each of the map's seven levels.
    expect(await callsAfter(() => (mesh.position = '1 1 0'))).to.equal(11);
    expect(await callsAfter(() => (light.position = '1 1 0'))).to.equal(11);
  });

  it('follow the holes in a map, and a vertex shader', async () => {
    const holed = `<gl-texture filter="nearest" src="${imageUrl([['white', 'transparent']])}"></gl-texture>`;
    const shifted = shader({
      vertex:
        'uniform float u_shift; void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(0, u_shift, 0), 1); }',
      inside: '<gl-uniform name="u_shift" value="0"></gl-uniform>',
    });
    const roof = (z, inside) =>
      `<gl-mesh shape="plane" rotation="-90 0 0" scale="2 1 1" position="-2 1 ${z}">${inside}</gl-mesh>`;
    const canvas = await scene(
      `${FROM_ABOVE}<gl-light shadows softness="0" position="-4 1 0" intensity="9"></gl-light>${floor()}${roof(-2, holed)}${roof(2, shifted)}`,
    );
    const isDark = async (x, z) => (await colorAt(canvas, x / 4, -z / 4))[0] === 0;
    expect([
      await isDark(1.5, -2),
      await isDark(2.5, -2),
      await isDark(2, 2),
      await isDark(2, 1),
    ]).to.deep.equal([true, false, true, false]);
    canvas.querySelector('gl-uniform').value = 1;
    expect([await isDark(2, 2), await isDark(2, 1)]).to.deep.equal([false, true]);
  });

  for (const [what, ground] of Object.entries({
    'a wide floor with something sunk in it': `${floor(400)}<gl-mesh shape="box" position="3 -.1 3" scale=".3"></gl-mesh>`,
    'a wide slab': '<gl-mesh shape="box" scale="400 .1 400" position="0 -.05 0"></gl-mesh>',
  })) {
    it(`stay crisp on ${what}`, async () => {
      const canvas = await scene(
        `${FROM_ABOVE}<gl-light shadows softness="0" position="-2 1 0" intensity="6"></gl-light>${ground}${ball}`,
      );
      expectColor(await colorAt(canvas, 0.5, 0), BLACK);
      expect((await colorAt(canvas, 0.5, 0.2))[0]).to.be.above(200);
    });
  }

  it('are cast by a roof that is the largest mesh', async () => {
    const roof = '<gl-mesh shape="plane" rotation="-90 0 0" scale="50" position="0 9 0"></gl-mesh>';
    const canvas = await scene(
      `${FROM_ABOVE.replace('fov', 'near="0" far="9" fov')}<gl-light shadows position="0 1 0" intensity="3"></gl-light>${ball}${roof}`,
    );
    expectColor(await colorAt(canvas), BLACK);
    canvas.lastChild.hidden = true;
    expect((await colorAt(canvas))[0]).to.be.above(200);
  });

  it('are not cast by a ball around the light', async () => {
    const canvas = await scene(
      `${FROM_ABOVE}${floor()}<gl-mesh shape="sphere" position="0 1 0" shading="unlit"><gl-light type="point" shadows intensity="20"></gl-light></gl-mesh>`,
    );
    expect((await colorAt(canvas, 0.4, 0))[0]).to.be.above(100);
    expect(takeErrors()).to.deep.equal([]);
  });
});

describe('points and lines', () => {
  const isLit = (red) => red > 127;

  it('points can be round', async () => {
    const picture = await pictureOf(
      await scene('<gl-mesh mode="points" vertices="0 0" point-size="40" point-shape="round"></gl-mesh>'),
    );
    expect(countPixels(picture, isLit)).to.be.closeTo(Math.PI * 400, 20);
    expectColor(pixelAt(picture, 14, 14), BLACK);
  });

  for (const mode of ['lines', 'line-strip', 'line-loop']) {
    it(`${mode} with a width cover the pixels within half of that`, async () => {
      const points = [
        [20, 30],
        [170, 50],
        [60, 110],
        [150, 180],
      ];
      const pairs = {
        lines: [
          [0, 1],
          [2, 3],
        ],
        'line-strip': [
          [0, 1],
          [1, 2],
          [2, 3],
        ],
        'line-loop': [
          [0, 1],
          [1, 2],
          [2, 3],
          [3, 0],
        ],
      };
      const segments = pairs[mode].map(
        (ends) => new THREE.Line3(...ends.map((end) => new THREE.Vector3(...points[end], 0))),
      );
      const vertices = points.map(([x, y]) => [x / 100 - 1, 1 - y / 100]).join(' ');
      const { data } = await pictureOf(
        await scene(`<gl-mesh mode="${mode}" line-width="12" vertices="${vertices}"></gl-mesh>`, sized),
      );
      let wrong = 0;
      for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const at = new THREE.Vector3((pixel % SIDE) + 0.5, Math.floor(pixel / SIDE) + 0.5, 0);
        const distance = Math.min(
          ...segments.map((segment) =>
            segment.closestPointToPoint(at, true, new THREE.Vector3()).distanceTo(at),
          ),
        );
        // An end is half an octagon, whose sides come within 5.54 of its middle.
        if (isLit(data[4 * pixel]) ? distance > 6.1 : distance < 5.5) wrong++;
      }
      expect(wrong).to.equal(0);
    });
  }

  it('a line keeps its width in perspective, and through the near plane', async () => {
    const canvas = await scene(
      '<gl-camera position="0 1 2" target="0 1 0"></gl-camera><gl-mesh mode="lines" line-width="6" vertices="0 0 -40, 0 0 9"></gl-mesh>',
    );
    const picture = await pictureOf(canvas);
    for (const y of [40, 63])
      expect(Array.from({ length: 64 }, (_, x) => pixelAt(picture, x, y)[0]).filter(isLit)).to.have.length(6);
  });
});
