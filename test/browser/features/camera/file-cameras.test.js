import { expect } from 'chai';
import { AnimationMixer, Group, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { atRest, press } from '../../support/camera-input.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { record, scene, takeError, until } from '../../support/harness.js';
import { countPixels, expectSamePicture, pictureOf } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';
import { distance } from '../../support/three-scenes.js';

const unit = (...numbers) => numbers.map((value) => value / Math.hypot(...numbers));

function studio() {
  const file = new Gltf();
  const lens = (name, type, values) => file.add('cameras', { name, type, [type]: values });
  file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 1, 1, 1]) }) });
  const wide = lens('Wide', 'perspective', { yfov: 0.9, aspectRatio: 1, znear: 0.1 });
  const plan = lens('Plan', 'orthographic', { xmag: 2, ymag: 2, znear: 0, zfar: 20 });
  const rolled = file.node({
    name: 'Dutch',
    camera: wide,
    translation: [1, 0.5, 5],
    rotation: unit(0, 0.1, 0.3, 1),
  });
  const crane = file.node({ children: [rolled], rotation: unit(-0.1, 0, 0, 1) });
  file.node({ camera: plan, translation: [0.5, 0, 4], rotation: unit(0, 0.1, 0, 1) });
  file.node({
    name: 'Short',
    camera: lens('', 'perspective', { yfov: 1, znear: 0.1, zfar: 2 }),
    translation: [0, 0, 3],
  });
  file.animation('Sweep', {
    node: crane,
    path: 'rotation',
    times: [0, 1],
    values: [0, 0, 0, 1, ...unit(0, 0.3, 0, 1)],
  });
  return file.glb();
}

async function show(camera, model = '') {
  const canvas = await scene(
    `<gl-model src="${fileUrl(studio())}" ${model}><gl-camera ${camera}></gl-camera></gl-model>`,
    'paused',
  );
  return [canvas, canvas.querySelector('gl-camera'), canvas.firstChild];
}

/** Checks where the square's corners are drawn, and how many pixels it covers, against three.js's camera of that type. */
async function expectAsThree(canvas, type, change) {
  const gltf = await new GLTFLoader().parseAsync(studio().buffer, '');
  const root = new Group().add(gltf.scene);
  const camera = root.getObjectByProperty('type', type);
  change?.({ root, camera, gltf });
  root.updateMatrixWorld();
  camera.updateProjectionMatrix();
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => {
    const point = root.localToWorld(new Vector3(x, y, 0));
    const ours = canvas.project(point.toArray());
    point.project(camera);
    const theirs = [32 + 32 * point.x, 32 - 32 * point.y];
    expect(distance([ours.x, ours.y], theirs)).to.be.below(0.01);
    return theirs;
  });
  const area =
    Math.abs(
      corners.reduce((sum, [x, y], i) => sum + x * corners.at(i - 1)[1] - y * corners.at(i - 1)[0], 0),
    ) / 2;
  expect(countPixels(await pictureOf(canvas), (red) => red > 127)).to.be.closeTo(area, area / 20);
}

describe('<gl-camera name> in a model', () => {
  it("is the file's camera, by its node's name, its own name or its index", async () => {
    const [canvas, camera] = await show('name="Dutch"');
    await expectAsThree(canvas, 'PerspectiveCamera');
    for (const [name, type] of [
      ['plan', 'OrthographicCamera'],
      ['Wide', 'PerspectiveCamera'],
      [1, 'OrthographicCamera'],
    ]) {
      camera.name = name;
      await expectAsThree(canvas, type);
    }
    camera.name = 'Short';
    expect(
      countPixels(await pictureOf(canvas), (red) => red > 0),
      'past zfar',
    ).to.equal(0);
  });

  it("follows the file's animation and the model's transform", async () => {
    const [canvas, , model] = await show(
      'name="Dutch"',
      'animation="Sweep" position="3 1 0" rotation="0 0 90"',
    );
    canvas.time = 0.6;
    await expectAsThree(canvas, 'PerspectiveCamera', ({ root, gltf }) => {
      const mixer = new AnimationMixer(gltf.scene);
      mixer.clipAction(gltf.animations[0]).play();
      mixer.setTime(0.6);
      root.position.set(3, 1, 0);
      root.rotation.z = Math.PI / 2;
    });
    for (const name of ['Dutch', 'Plan']) {
      model.firstChild.name = name;
      Object.assign(model, { scale: 1, position: [0, 0, 0] });
      const usual = await pictureOf(canvas);
      Object.assign(model, { scale: 50, position: [4e5, 0, 5e6] });
      expectSamePicture(await pictureOf(canvas), usual, { tolerance: 1, share: 0.995 });
    }
  });

  it('gives way to what the page gives, even if that is the default', async () => {
    const [canvas, camera] = await show('name="Dutch"');
    camera.fov = 45;
    await expectAsThree(canvas, 'PerspectiveCamera', ({ camera }) => (camera.fov = 45));
    camera.fov = null;
    await expectAsThree(canvas, 'PerspectiveCamera');
  });

  it('is where controls start, and flies to another name from the view that is shown', async () => {
    const [canvas, camera] = await show('name="Dutch" controls transition="150ms"');
    await expectAsThree(canvas, 'PerspectiveCamera');
    press(canvas, 'ArrowLeft');
    await atRest(canvas);
    const flat = ({ position, target, up, fov }) => [...position, ...target, ...up, fov];
    const away = flat(camera.getView());
    const ends = record(camera, 'gl-finish');
    camera.name = 'Short';
    expect(distance(flat(camera.getView()), away)).to.be.below(1e-4);
    await until(() => ends.length);
    expect(distance(flat(camera.getView()), [0, 0, 3, 0, 0, 0, 0, 1, 0, 180 / Math.PI])).to.be.below(1e-4);
  });

  it('lists the choices for a wrong name, and says so outside a model', async () => {
    await show('name="Duch"');
    takeError('invalid-value', '"Dutch"', '"Plan"', 'Did you mean "Dutch"');
    await scene('<gl-camera name="Dutch"></gl-camera>');
    takeError('invalid-value', 'inside a <gl-model>');
  });
});
