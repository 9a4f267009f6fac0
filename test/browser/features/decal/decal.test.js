import { expect } from 'chai';
import * as THREE from 'three';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { loseContext, liveContexts } from '../../support/gl-spy.js';
import { mount, nextTask, scene, takeError } from '../../support/harness.js';
import {
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  imageUrl,
  pictureOf,
  pixelAt,
  RED,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';
import { arm, car, square } from '../../support/sample-models.js';
import { filesOf, showSource } from '../../support/show-model.js';
import { QUARTERS } from '../../support/textures.js';

/** Offsets that cover a pixel, and the soft edge that may reach into it. */
const AROUND = [-0.4, -0.1, 0.2, 0.5, 0.8, 1.1, 1.4];
const IMAGE = imageUrl(QUARTERS);
const solid = (color) => imageUrl([[color]]);
const decal = (attributes = '', src = IMAGE) =>
  `<gl-decal ${attributes}><gl-texture src="${src}" filter="nearest"></gl-texture></gl-decal>`;
const wall = (inside, attributes = 'shading="unlit"') =>
  `<gl-mesh shape="plane" scale="2" ${attributes}>${inside}</gl-mesh>`;
const count = (picture, color) =>
  countPixels(picture, (...pixel) => String(pixel.slice(0, 3)) === String(color));

describe('<gl-decal>', () => {
  it('lands on each flat text where it is projected', async () => {
    const word = (attributes) =>
      `<gl-text size=".7" color="white" font="bold sans-serif" ${attributes}</gl-text>`;
    const picture = await pictureOf(
      await scene(`<gl-group>${decal('position=".5 0 0" size="1" depth="9"', imageUrl([['red'], ['red']]))}
        ${word('position="0 .5 0">HHHH')}${word('position="0 -.5 0">HHHHHH')}</gl-group>`),
    );
    const columns = { red: new Set(), white: new Set() };
    for (let y = 0; y < 64; y++)
      for (let x = 0; x < 64; x++) {
        const [red, green] = pixelAt(picture, x, y);
        if (red > 200) columns[green < 50 ? 'red' : 'white'].add(x);
      }
    expect(Math.min(...columns.red)).to.be.within(32, 40);
    expect(Math.max(...columns.white)).to.be.within(24, 32);
  });

  for (const [name, scale, rotation] of [
    ['a turned sphere', [2, 2, 2], 0],
    ['a mirrored and stretched sphere', [-2, 1.5, 2], 30],
  ]) {
    it(`lands on ${name} where rays say that it should`, async () => {
      const [position, normal, size] = [new THREE.Vector3(0.2, 0.2, 0.41), new THREE.Vector3(2, 2, 4), 0.5];
      const canvas = await scene(`<gl-camera position="0 0 4" fov="40"></gl-camera>
        <gl-mesh shape="sphere" segments="128" shading="unlit" rotation="10 -20 5" scale="${scale.join(' ')}">
        ${decal(`position="${position.toArray()}" normal="${normal.toArray()}" size="${size}" rotation="${rotation}"`)}</gl-mesh>`);
      const picture = await pictureOf(canvas);

      const mesh = new THREE.Object3D();
      mesh.rotation.set(...[10, -20, 5].map(THREE.MathUtils.degToRad));
      mesh.scale.set(...scale);
      mesh.updateMatrix();
      const projector = new THREE.Object3D();
      projector.lookAt(normal);
      projector.rotateZ(THREE.MathUtils.degToRad(rotation)).position.copy(position);
      const camera = new THREE.PerspectiveCamera(40);
      camera.position.z = 4;
      camera.updateMatrixWorld();
      const caster = new THREE.Raycaster();
      const expectedAt = (x, y) => {
        caster.setFromCamera(new THREE.Vector2(x / 32 - 1, 1 - y / 32), camera);
        const ray = caster.ray.applyMatrix4(mesh.matrix.clone().invert());
        const hit = ray.intersectSphere(new THREE.Sphere(undefined, 0.5), new THREE.Vector3());
        if (!hit) return 'edge';
        const isFacing = hit.dot(normal) > 0;
        const { x: u, y: v } = projector.worldToLocal(hit).divideScalar(size);
        return !isFacing || Math.max(Math.abs(u), Math.abs(v)) > 0.5
          ? WHITE
          : [RED, GREEN, BLUE, YELLOW][(u > 0) + 2 * (v < 0)];
      };
      const seen = new Set();
      for (let y = 0; y < 64; y++)
        for (let x = 0; x < 64; x++) {
          // Only pixels that are well inside one region have one right colour.
          const [first, ...others] = AROUND.flatMap((dx) => AROUND.map((dy) => expectedAt(x + dx, y + dy)));
          if (first === 'edge' || others.some((other) => other !== first)) continue;
          expect(pixelAt(picture, x, y).slice(0, 3), `at ${x} ${y}`).to.deep.equal(first);
          seen.add(first);
        }
      expect(seen.size).to.equal(5);
    });
  }

  it('is lit as the same picture is as a colour map, whatever the metal beneath', async () => {
    const lit = (mesh) =>
      scene(
        `<gl-camera position=".3 .2 1.2"></gl-camera><gl-light type="point" position=".5 .5 1"></gl-light>${mesh}`,
      );
    const mapped = await lit(
      wall(`<gl-texture src="${IMAGE}" filter="nearest"></gl-texture>`, 'roughness=".3"'),
    );
    const printed = await lit(
      wall(decal('size="1"'), 'roughness=".3" metalness="1" color="navy" emissive="red"'),
    );
    expectSamePicture(await pictureOf(printed), await pictureOf(mapped), { tolerance: 1 });
  });

  it('is opaque on glass', async () => {
    const show = async (extensions) => {
      const file = new Gltf();
      const material = file.material({ metallicFactor: 0, roughnessFactor: 0.4 }, { extensions });
      file.node({ mesh: file.mesh({ ...SQUARE, material }) });
      const beside =
        '<gl-mesh shape="plane" color="blue" scale="2" position="0 0 -.5" shading="unlit"></gl-mesh>';
      return showSource(file.glb(), { inside: decal('size="1"', solid('orange')), beside });
    };
    const glass = await show({ KHR_materials_transmission: { transmissionFactor: 1 } });
    expectColor(await colorAt(glass), await colorAt(await show()));
    expect((await colorAt(glass, 0.8, 0.8))[0]).to.be.below(100);
  });

  it('keeps what glows beneath it from blooming', async () => {
    const canvas = await scene(
      wall(decal('size="2"', solid('black')), 'emissive="red" emissive-intensity="8"'),
    );
    const before = await colorAt(canvas);
    canvas.insertAdjacentHTML('beforeend', '<gl-effect type="bloom"></gl-effect>');
    expectColor(await colorAt(canvas), before);
  });

  it('stays off the back of a surface, and off what is beyond its depth', async () => {
    const canvas = await scene(
      `<gl-group>${decal('position="0 0 0" size="1" depth=".2"', solid('red'))}${wall('')}</gl-group>`,
    );
    const [mesh, printed] = ['gl-mesh', 'gl-decal'].map((tag) => canvas.querySelector(tag));
    expectColor(await colorAt(canvas), RED);
    mesh.position = [0, 0, -0.25];
    expectColor(await colorAt(canvas), WHITE);
    printed.position = null;
    printed.depth = null;
    expectColor(await colorAt(canvas), RED);
    printed.normal = [0, 0, -1];
    expectColor(await colorAt(canvas), WHITE);
  });

  it("keeps its picture's proportions, within max-height", async () => {
    const canvas = await scene(wall(decal('size=".25"', imageUrl([['red'], ['red']]))));
    expect(count(await pictureOf(canvas), RED)).to.equal(16 * 32);
    canvas.querySelector('gl-decal').maxHeight = 0.25;
    expect(count(await pictureOf(canvas), RED)).to.equal(8 * 16);
  });

  it('lies over earlier decals and blends as in CSS, with no fringe', async () => {
    const fringed = imageUrl([['lime', 'transparent']]);
    const canvas = await scene(
      wall(decal('', solid('red')) + decal('opacity=".5"', solid('rgb(0 0 255 / .5)'))),
    );
    expectColor(await colorAt(canvas), [191, 0, 64, 255]);
    canvas.innerHTML = wall(`<gl-decal size="1"><gl-texture src="${fringed}"></gl-texture></gl-decal>`);
    const picture = await pictureOf(canvas);
    for (let x = 0; x < 64; x++) expect(pixelAt(picture, x, 32)[1]).to.be.at.least(254);
    expectColor(pixelAt(picture, 32, 32), [132, 255, 132, 255], 2);
  });

  it('leaves the surface drawn until it has a picture, takes a File, and goes when hidden', async () => {
    const canvas = await scene(wall('<gl-decal><gl-texture></gl-texture></gl-decal>'));
    expectColor(await colorAt(canvas), WHITE);
    canvas.querySelector('gl-texture').source = new File(
      [await (await fetch(solid('red'))).blob()],
      'logo.png',
    );
    expectColor(await colorAt(canvas), RED);
    const lost = new Promise((resolve) =>
      liveContexts()[0].canvas.addEventListener('webglcontextlost', resolve),
    );
    const extension = loseContext(liveContexts()[0]);
    await lost;
    await nextTask();
    extension.restoreContext();
    expectColor(await colorAt(canvas), RED);
    canvas.querySelector('gl-decal').hidden = true;
    expectColor(await colorAt(canvas), WHITE);
  });

  it('shows a drawn texture, which it does not itself mark', async () => {
    const drawn = `<gl-texture width="8" height="8">${wall('', 'shading="unlit" color="lime"')}</gl-texture>`;
    expectColor(await colorAt(await scene(wall(`<gl-decal>${drawn}</gl-decal>`))), GREEN);
  });

  it('sticks to skin that stretches', async () => {
    const inside = decal('position="0 .1 0" size=".2"', solid('red'));
    const canvas = await showSource(arm(), {
      inside,
      model: 'animation="Reach" repeat="1"',
      canvas: 'paused time="1"',
    });
    // The top edge has gone from 0.2 to 0.8, so the upper half now starts at 0.3.
    for (const [y, color] of [
      [0.1, WHITE],
      [0.25, WHITE],
      [0.36, RED],
      [0.74, RED],
    ])
      expectColor(await colorAt(canvas, 0, y), color);
  });

  it('goes with a part, whether it is in the part or in the model', async () => {
    const door = (inside) => `<gl-part name="Left Door" position="0 -.5 0">${inside}</gl-part>`;
    const blue = (position) => decal(`position="${position}" size=".2"`, solid('blue'));
    for (const inside of [door(blue('0 0 0')), door('') + blue('-.5 0 0')]) {
      const canvas = await showSource(car(), { inside, model: 'animation="Up"', canvas: 'paused time="1"' });
      expectColor(await colorAt(canvas, -0.5, -0.1), BLUE);
      expectColor(await colorAt(canvas, -0.65, -0.1), RED);
    }
  });

  it("goes with a node's instances", async () => {
    const file = new Gltf();
    const attributes = { TRANSLATION: file.accessor([-0.5, 0, 0, 0.5, 0, 0], 'VEC3') };
    const node = file.node({
      mesh: file.mesh(square(0.2, { material: file.unlit([1, 1, 1, 1]) })),
      extensions: { EXT_mesh_gpu_instancing: { attributes } },
    });
    file.animation('Up', { node, path: 'translation', times: [0, 2], values: [0, 0, 0, 0, 1, 0] });
    const canvas = await showSource(file.glb(), {
      inside: decal('position=".5 0 0" size=".2"', solid('blue')),
      model: 'animation="Up"',
      canvas: 'paused time="1"',
    });
    expectColor(await colorAt(canvas, 0.5, 0.5), BLUE);
    expectColor(await colorAt(canvas, 0.65, 0.5), WHITE);
    expectColor(await colorAt(canvas, -0.5, 0.5), WHITE);
  });

  const CORNERS = [-0.25, -0.25, 0, 0.25, -0.25, 0, 0.25, 0.25, 0, -0.25, 0.25, 0];
  const doorsAt = {
    'an OBJ'(x) {
      const vertices = [0, 3, 6, 9].map((at) => `v ${x + CORNERS[at]} ${CORNERS[at + 1]} 0\n`);
      return filesOf({ 'door.obj': `o door\n${vertices.join('')}f 1 2 3 4` });
    },
    "a glTF's node"(x) {
      const file = new Gltf();
      file.node({
        name: 'door',
        translation: [x, 0, 0],
        mesh: file.mesh(square(0.25, { material: file.unlit() })),
      });
      return file.glb();
    },
    "a glTF's vertices"(x) {
      const file = new Gltf();
      const door = square(0.25, { material: file.unlit() });
      file.node({
        name: 'door',
        mesh: file.mesh({ ...door, POSITION: door.POSITION.map((value, i) => (i % 3 ? value : value + x)) }),
      });
      return file.glb();
    },
  };
  for (const [name, doorAt] of Object.entries(doorsAt))
    it(`goes with a part that is far from the origin by ${name}`, async () => {
      const at = async (x, isInPart) => {
        const print = decal(`position="${isInPart ? 0 : x} 0 0" size=".25"`);
        const canvas = await showSource(doorAt(x), {
          inside: `<gl-part name="door" position="0 .5 0">${isInPart ? print : ''}</gl-part>${isInPart ? '' : print}`,
          beside: `<gl-camera position="${x} 0 2" target="${x} 0 0"></gl-camera>`,
        });
        return pictureOf(canvas);
      };
      for (const isInPart of [true, false]) {
        const near = await at(0, isInPart);
        expect(countPixels(near, (red, green) => red > green + 100)).to.be.above(4);
        expectSamePicture(await at(2e6, isInPart), near, { tolerance: 1 });
      }
    });

  it('holds its place far from the origin', async () => {
    const at = (x) =>
      scene(`<gl-camera position="${x} 0 2" target="${x} 0 0"></gl-camera>
        ${decal(`position="${x + 0.125} 0 0"`)}${wall('', `shading="unlit" position="${x} 0 0"`)}`);
    const far = await pictureOf(await at(5e6));
    expect(count(far, RED)).to.be.above(20);
    expectSamePicture(far, await pictureOf(await at(0)), { tolerance: 1 });
  });

  it('draws the first four on a mesh, and says so', async () => {
    const colors = ['red', 'red', 'red', 'lime', 'blue'];
    const canvas = await scene(wall(colors.map((color) => decal('', solid(color))).join('')));
    takeError('limit-exceeded', '5 decals', 'first 4');
    expectColor(await colorAt(canvas), GREEN);
  });

  it('compiles one program for many meshes that each have one', async () => {
    const canvas = await mount(`<gl-canvas width="32" height="32">${wall(decal()).repeat(5)}</gl-canvas>`);
    expect(canvas.stats.programs).to.equal(1);
  });
});
