import { expect } from 'chai';
import { PerspectiveCamera, Vector3 } from 'three';
import { CROWD_EDITS } from '../../../../src/features/mesh/chunks.ts';
import { spaceOf } from '../../../../src/features/mesh/index.ts';
import { Gltf, squareGlb } from '../../support/gltf-files.js';
import { scene } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';

const cornersOf = (size, [x, y, z] = [0, 0, 0]) =>
  Array.from({ length: 8 }, (_, i) =>
    [x, y, z].map((at, axis) => at + size[axis] * ((i >> axis) & 1 ? 0.5 : -0.5)),
  );

/** A model of boxes of one size, at these places. `describe` may add to its file. */
function boxes(size, places = [[0, 0, 0]], describe) {
  const file = new Gltf();
  const indices = [0, 2, 1, 1, 2, 3, 4, 5, 6, 6, 5, 7, 0, 1, 4, 4, 1, 5, 2, 6, 3, 3, 6, 7];
  const mesh = file.mesh({ POSITION: cornersOf(size).flat(), indices, material: file.unlit([1, 1, 1, 1]) });
  for (const translation of places) file.node({ mesh, translation });
  describe?.(file);
  return fileUrl(file.glb());
}

const SOFA = [4, 1, 1.5];
const WIDE = 'width="120" height="40" paused';

async function show(camera, src, { model = '', inside = '', size = WIDE } = {}) {
  const markup = `<gl-camera ${camera}></gl-camera><gl-model src="${src}" ${model}>${inside}</gl-model>`;
  const canvas = await scene(markup, size);
  return [canvas, ...canvas.children];
}

/** How near to the picture's edge, which is at 1, any of the points comes as three.js circles from this view. */
function reachOf(canvas, points) {
  const { position, target, fov } = canvas.firstChild.getView();
  const camera = new PerspectiveCamera(fov, canvas.clientWidth / canvas.clientHeight);
  const center = new Vector3(...target);
  let farthest = 0;
  for (let yaw = 0; yaw < 2 * Math.PI; yaw += 0.02) {
    camera.position
      .set(...position)
      .sub(center)
      .applyAxisAngle(camera.up, yaw)
      .add(center);
    camera.lookAt(center);
    camera.updateMatrixWorld();
    for (const point of points) {
      const { x, y } = new Vector3(...point).project(camera);
      farthest = Math.max(farthest, Math.abs(x), Math.abs(y));
    }
  }
  return farthest;
}

describe('a camera that is left to frame a model', () => {
  for (const [camera, size] of [
    ['', WIDE],
    ['controls', WIDE],
    ['controls min-pitch="30"', WIDE],
    ['', 'width="40" height="120"'],
  ]) {
    it(`fits it tightly from every yaw, with <gl-camera ${camera}> and ${size}`, async () => {
      const [canvas] = await show(`${camera} margin="0"`, boxes(SOFA), { size });
      expect(canvas.firstChild.getView().pitch).to.be.closeTo(camera.includes('30') ? 30 : 15, 1e-3);
      expect(reachOf(canvas, cornersOf(SOFA))).to.be.within(0.998, 1.0001);
    });
  }

  it('is above it where z is up, and level with a flat model, with shapes alone and with pitch="0"', async () => {
    const pitchOf = async (...inputs) => (await show(...inputs))[1].getView().pitch;
    expect(await pitchOf('up="0 0 1"', boxes(SOFA))).to.be.closeTo(15, 1e-3);
    expect(await pitchOf('pitch="0"', boxes(SOFA))).to.equal(0);
    expect(await pitchOf('position="0 0 9"', boxes(SOFA))).to.equal(0);
    expect(await pitchOf('', fileUrl(squareGlb()))).to.equal(0);
    const shapes = await scene('<gl-camera></gl-camera><gl-mesh shape="box"></gl-mesh>');
    const { pitch, distance } = shapes.firstChild.getView();
    expect(pitch).to.equal(0);
    expect(distance).to.be.closeTo((1.05 * Math.sqrt(0.75)) / Math.sin(Math.PI / 8), 1e-5);
  });

  it('looks at half its height, whatever the sizes of its meshes', async () => {
    const leg = (file) => file.node({ mesh: 0, scale: [0.01, 1, 0.01], translation: [0, -1, 0] });
    const [canvas, camera] = await show('margin="0"', boxes(SOFA, undefined, leg));
    expect(camera.getView().target[1]).to.be.closeTo(-0.5, 1e-5);
    expect(reachOf(canvas, [...cornersOf(SOFA), [0, -1.5, 0]])).to.be.within(0.998, 1.0001);
  });

  it('draws the view that it reports', async () => {
    const [canvas, camera] = await show('', boxes(SOFA));
    const [placed] = await show(`position="${camera.getView().position}"`, boxes(SOFA));
    expectSamePicture(await pictureOf(canvas), await pictureOf(placed), { tolerance: 1 });
  });

  it('fits any number of meshes, and visits them again only when the scene changes', async () => {
    // A chunk that arrives has the scene looked over again.
    await CROWD_EDITS.load();
    const places = Array.from({ length: 300 }, (_, i) => [i % 30, 0, Math.floor(i / 30)]);
    const [canvas, camera, model] = await show('margin="0" yaw="0"', boxes([1, 1, 1], places));
    expect(reachOf(canvas, cornersOf([30, 1, 10], [14.5, 0, 4.5]))).to.be.within(0.998, 1.0001);
    const { node } = spaceOf(canvas.session.scene.layers[0]).meshes.at(-1);
    const { resources } = node;
    let visits = 0;
    Object.defineProperty(node, 'resources', { get: () => (visits++, resources) });
    camera.yaw = 50;
    await canvas.drawn();
    expect(visits).to.equal(0);
    model.scale = [1, 12, 1];
    expect(reachOf(canvas, cornersOf([30, 12, 10], [14.5, 0, 4.5]))).to.be.within(0.998, 1.0001);
    expect(visits).to.be.above(0);
  });

  it('holds still, with all in view, while a clip plays', async () => {
    const slide = { node: 0, path: 'translation', times: [0, 1], values: [0, 0, 0, 3, 0, 0] };
    const src = boxes(SOFA, undefined, (file) => file.animation('Slide', slide));
    const [canvas, camera] = await show('margin="0"', src, { model: 'animation="Slide"' });
    const first = camera.getView();
    for (const time of [0.3, 0.99]) {
      canvas.time = time;
      await canvas.drawn();
      expect(camera.getView()).to.deep.equal(first);
    }
    expect(reachOf(canvas, cornersOf([7, 1, 1.5], [1.5, 0, 0]))).to.be.within(0.85, 1);
  });

  it('holds still while a <gl-animate> tumbles it', async () => {
    const inside = '<gl-animate attribute="rotation" to="0 0 90"></gl-animate>';
    const [canvas, camera] = await show('', boxes(SOFA), { inside });
    const { distance } = camera.getView();
    canvas.time = 0.9;
    expect(camera.getView().distance).to.be.closeTo(distance, 1e-5);
  });
});
