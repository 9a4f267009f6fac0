// PlayCanvas with an entity for each box, and one material whose colour each sets for itself.
import { drawingAfter } from '../support/on-demand.js';
import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;
const { pc } = globalThis;

const startedAt = performance.now();
const canvas = document.body.appendChild(document.createElement('canvas'));
const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false, alpha: true } });
app.setCanvasFillMode(pc.FILLMODE_NONE, size, size);
app.setCanvasResolution(pc.RESOLUTION_FIXED, size, size);
app.scene.ambientLight.set(0.4, 0.4, 0.4);
const [camera, sun, group] = Array.from({ length: 3 }, () => new pc.Entity());
camera.addComponent('camera', {
  fov: lens.fov,
  nearClip: lens.near,
  farClip: lens.far,
  clearColor: new pc.Color(0, 0, 0, 0),
  frustumCulling: false,
});
sun.addComponent('light');
sun.setEulerAngles(45, 20, 0);
for (const entity of [camera, sun, group]) app.root.addChild(entity);
const material = new pc.StandardMaterial();

function addBox({ position, scale, color }) {
  const box = new pc.Entity();
  box.addComponent('render', { type: 'box', material, castShadows: false, receiveShadows: false });
  box.render.meshInstances[0].setParameter(
    'material_diffuse',
    new pc.Color().fromString(color).toArray([], 0, false),
  );
  box.setLocalPosition(...position);
  box.setLocalScale(scale, scale, scale);
  group.addChild(box);
  return box;
}

function moveCamera(eye) {
  camera.setPosition(...eye);
  camera.lookAt(0, 0, 0);
}

const boxes = Array.from({ length: count }, (_, index) => addBox(layout.boxAt(index)));
moveCamera(lens.position);

const changes = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    for (let index = 0; index < count; index++)
      boxes[index].setLocalPosition(homeX[index] + shift, homeY[index], 0);
  },
  moveOne: (frame) => boxes[0].setLocalPosition(...layout.loneBoxAt(frame)),
  orbit: (frame) => moveCamera(layout.cameraAt(frame)),
  turnGroup: (frame) => group.setLocalEulerAngles(0, 0, layout.turnAt(frame)),
  replaceOne(frame) {
    const { index, ...box } = layout.replacementAt(frame);
    boxes[index].destroy();
    boxes[index] = addBox(box);
  },
  hideOne: (frame) => (boxes[0].enabled = !layout.isHiddenAt(frame)),
};

function draw() {
  app.update(0);
  app.render();
}

bench.enter({ actions: drawingAfter(changes, draw), startedAt });
