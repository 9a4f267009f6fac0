import { expect } from 'chai';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, scene, stage } from '../../support/harness.js';
import { expectColor, pictureOf, pixelAt, RED } from '../../support/pixels.js';
import { CAMERAS, randomParts, sceneMarkup, seeded } from '../../support/random-scenes.js';
import { arm, car, square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';
import { addToOracle, distance, oracleCamera, triangleSoup } from '../../support/three-scenes.js';

function expectBounds(bounds, box, where) {
  if (box.isEmpty()) return void expect(bounds, where).to.equal(null);
  const wanted = {
    min: box.min,
    max: box.max,
    center: box.getCenter(new THREE.Vector3()),
    size: box.getSize(new THREE.Vector3()),
  };
  for (const [key, vector] of Object.entries(wanted))
    expect(distance(bounds[key], vector.toArray()), `${key} of ${where}`).to.be.below(1e-5);
}

/** Three's precise box, which visits every vertex as it is posed. */
const boxOf = (object) => new THREE.Box3().setFromObject(object, true);
const boxFrom = (min, max) => new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));

describe('getBounds and getWorldMatrix', () => {
  it('agree with brute force on random scenes', async () => {
    let checked = 0;
    for (let seed = 1; seed <= 8; seed++) {
      const parts = randomParts(seed, triangleSoup);
      const canvas = await scene(sceneMarkup(parts));
      const world = new THREE.Group();
      for (const part of parts) addToOracle(world, part);
      world.updateMatrixWorld();
      expectBounds(canvas.getBounds(), boxOf(world), `scene ${seed}`);
      for (const mesh of canvas.querySelectorAll('gl-mesh')) {
        const object = world.getObjectByName(mesh.id);
        expectBounds(mesh.getBounds(), object ? boxOf(object) : new THREE.Box3(), `${mesh.id} in ${seed}`);
        if (!object) continue;
        expect(distance(mesh.getWorldMatrix(), object.matrixWorld.elements)).to.be.below(1e-5);
        checked++;
      }
    }
    expect(checked).to.be.above(20);
  });

  for (const animation of [0, 1]) {
    it(`follow the pose of a skinned and morphed model in clip ${animation}`, async () => {
      const bytes = arm();
      const model = `animation="${animation}" rotation="10 20 30"`;
      const canvas = await showSource(bytes, { model, canvas: 'paused' });
      const gltf = await new GLTFLoader().parseAsync(await new Blob([bytes]).arrayBuffer(), '');
      gltf.scene.rotation.fromArray([10, 20, 30].map(THREE.MathUtils.degToRad));
      const mixer = new THREE.AnimationMixer(gltf.scene);
      mixer.clipAction(gltf.animations[animation]).play();
      for (const time of [0.25, 0.9]) {
        canvas.time = time;
        mixer.setTime(time);
        gltf.scene.updateMatrixWorld();
        expectBounds(canvas.firstChild.getBounds(), boxOf(gltf.scene), `time ${time}`);
      }
    });
  }

  it('cover every instance of a buffer', async () => {
    const random = seeded(3);
    const offsets = Array.from({ length: 50 }, () => [random(), random(), random()]);
    const canvas = await scene(`<gl-mesh shape="box" rotation="20 30 40" scale=".5 1 2">
      <gl-buffer layout="offset:3" per="instance">${offsets.flat().join(' ')}</gl-buffer></gl-mesh>`);
    const parent = new THREE.Group();
    parent.rotation.fromArray([20, 30, 40].map(THREE.MathUtils.degToRad));
    parent.scale.set(0.5, 1, 2);
    for (const offset of offsets) {
      const copy = new THREE.Mesh(new THREE.BoxGeometry());
      copy.position.fromArray(offset);
      parent.add(copy);
    }
    expectBounds(canvas.getBounds(), boxOf(parent), 'the canvas');
  });

  it("cover every instance of a file's node", async () => {
    const file = new Gltf();
    const attributes = { TRANSLATION: file.accessor([0, 0, 0, 2, 1, -3], 'VEC3') };
    file.node({ mesh: file.mesh(square(0.5)), extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    const canvas = await showSource(file.glb());
    expectBounds(canvas.firstChild.getBounds(), boxFrom([-0.5, -0.5, -3], [2.5, 1.5, 0]), 'the model');
  });

  it("give a part's place in its model", async () => {
    const inside = '<gl-part name="roof" position="0 .25 0"></gl-part>';
    const canvas = await showSource(car(), { inside, model: 'scale="2"' });
    const part = canvas.querySelector('gl-part');
    expectBounds(part.getBounds(), boxFrom([0.6, 0.1, 0], [1.4, 0.9, 0]), 'the part');
    expect(distance(part.getWorldMatrix().slice(12), [1, 0.5, 0, 1])).to.be.below(1e-6);
  });

  it('answer for markup that has not been drawn yet, and far from the origin', async () => {
    const canvas = stage(`<gl-canvas width="64" height="64"><gl-camera></gl-camera>
      <gl-group position="500000 0 4000000"><gl-mesh shape="box" scale=".01"></gl-mesh></gl-group>
    </gl-canvas>`).firstChild;
    const mesh = canvas.querySelector('gl-mesh');
    const box = (x) => boxFrom([x - 0.005, -0.005, 4e6 - 0.005], [x + 0.005, 0.005, 4e6 + 0.005]);
    expectBounds(mesh.getBounds(), box(5e5), 'a new mesh');
    await canvas.drawn();
    mesh.position = [0.02, 0, 0];
    expectBounds(mesh.getBounds(), box(5e5 + 0.02), 'a moved mesh');
    expect(mesh.getWorldMatrix()[12]).to.be.closeTo(5e5 + 0.02, 1e-6);
  });

  it('pose the scene once for many reads in a row, and again after an edit or a turn of the event loop', async () => {
    const canvas = await scene(
      '<gl-mesh shape="box" transition="1000s linear"></gl-mesh><gl-mesh></gl-mesh>',
    );
    const [eased, other] = canvas.children;
    const readLater = () => {
      for (const until = performance.now() + 3; performance.now() < until;);
      return eased.getWorldMatrix()[12];
    };
    eased.position = [1000, 0, 0];
    await frames(2);
    const first = readLater();
    expect(readLater()).to.equal(first);
    other.position = [1, 0, 0];
    const afterEdit = readLater();
    expect(afterEdit).to.be.above(first);
    await Promise.resolve();
    expect(readLater()).to.be.above(afterEdit);
  });

  it('give null where nothing has a size', async () => {
    const canvas = await scene('<gl-group></gl-group><gl-mesh shape="screen"></gl-mesh>');
    const all = [canvas, ...canvas.children, document.createElement('gl-mesh')];
    expect(all.map((element) => element.getBounds())).to.deep.equal([null, null, null, null]);
  });
});

describe('project and ray', () => {
  for (const [name, lens] of Object.entries(CAMERAS)) {
    it(`agree with three.js for the camera "${name}"`, async () => {
      const canvas = await scene(sceneMarkup(randomParts(1, triangleSoup), lens));
      const [camera, caster, random] = [oracleCamera(lens), new THREE.Raycaster(), seeded(2)];
      const seen = new Set();
      for (let i = 0; i < 200; i++) {
        const point = new THREE.Vector3(random(), random(), random()).multiplyScalar(3).subScalar(1.5);
        const { x, y, z } = point.clone().project(camera);
        const found = canvas.project(point.toArray());
        expect(found.visible).to.equal(Math.max(...[x, y, z].map(Math.abs)) <= 1);
        seen.add(found.visible);
        if (!found.visible) continue;
        expect(distance([found.x, found.y], [32 + 32 * x, 32 - 32 * y])).to.be.below(1e-3);
        caster.setFromCamera(new THREE.Vector2(x, y), camera);
        const { origin, direction } = canvas.ray(found.x, found.y);
        expect(distance(direction, caster.ray.direction.toArray())).to.be.below(1e-4);
        expect(new THREE.Vector3(...origin).sub(point).cross(caster.ray.direction).length()).to.be.below(
          1e-4,
        );
      }
      expect(seen.size).to.equal(2);
    });
  }

  it('name the pixel where a small mesh is drawn, in a wide canvas with automatic framing', async () => {
    const canvas = await scene(
      `<gl-camera yaw="30" pitch="20"></gl-camera><gl-mesh shape="box"></gl-mesh>
      <gl-mesh shape="sphere" scale=".2" position="1 .8 .5" color="red" shading="unlit"></gl-mesh>`,
      'width="160" height="90"',
    );
    const { x, y } = canvas.project([1, 0.8, 0.5]);
    expectColor(pixelAt(await pictureOf(canvas), Math.floor(x), Math.floor(y)), RED);
    expect(canvas.pick(x, y).element).to.equal(canvas.lastChild);
  });

  it('draw no frame', async () => {
    const canvas = await scene('<gl-camera controls></gl-camera><gl-mesh shape="box"></gl-mesh>');
    await frames(3);
    const before = canvas.stats.frames;
    void [canvas.getBounds(), canvas.project([0, 0, 0]), canvas.ray(1, 1), canvas.firstChild.getView()];
    await frames(3);
    expect(canvas.stats.frames).to.equal(before);
  });
});
