// Babylon.js as its guide to performance advises: instances of one mesh, with no culling and no bounds to keep.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
// It would otherwise fetch these on the clock.
import '@babylonjs/core/Shaders/default.fragment.js';
import '@babylonjs/core/Shaders/default.vertex.js';
import { drawingAfter } from '../support/on-demand.js';
import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;
const radians = (degrees) => (degrees * Math.PI) / 180;

const startedAt = performance.now();
const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
document.body.append(canvas);
const engine = new Engine(canvas, false, { alpha: true });
const scene = Object.assign(new Scene(engine), {
  useRightHandedSystem: true,
  clearColor: new Color4(0, 0, 0, 0),
});
const camera = Object.assign(new TargetCamera('eye', Vector3.Zero(), scene), {
  fov: radians(lens.fov),
  minZ: lens.near,
  maxZ: lens.far,
});
new DirectionalLight('sun', Vector3.FromArray(layout.sunAt).negate(), scene);
new HemisphericLight('sky', Vector3.Up(), scene);

const group = new TransformNode('group', scene);
const source = Object.assign(CreateBox('box', {}, scene), {
  material: new StandardMaterial('paint', scene),
  isVisible: false,
});
source.registerInstancedBuffer('color', 4);
source.instancedBuffers.color = new Color4();

function addBox({ position, scale, color }) {
  const box = source.createInstance('box');
  box.parent = group;
  box.alwaysSelectAsActiveMesh = box.doNotSyncBoundingInfo = true;
  box.position.fromArray(position);
  box.scaling.setAll(scale);
  box.instancedBuffers.color = Color4.FromHexString(color);
  return box;
}

function moveCamera(eye) {
  camera.position.fromArray(eye);
  camera.setTarget(Vector3.Zero());
}

const boxes = Array.from({ length: count }, (_, index) => addBox(layout.boxAt(index)));
moveCamera(lens.position);

const changes = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    for (let index = 0; index < count; index++)
      boxes[index].position.set(homeX[index] + shift, homeY[index], 0);
  },
  moveOne: (frame) => boxes[0].position.fromArray(layout.loneBoxAt(frame)),
  orbit: (frame) => moveCamera(layout.cameraAt(frame)),
  turnGroup: (frame) => (group.rotation.z = radians(layout.turnAt(frame))),
  replaceOne(frame) {
    const { index, ...box } = layout.replacementAt(frame);
    boxes[index].dispose();
    boxes[index] = addBox(box);
  },
  hideOne: (frame) => (boxes[0].isVisible = !layout.isHiddenAt(frame)),
};

function draw() {
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  // It skips a mesh until its shader is ready.
  if (!scene.getActiveIndices()) requestAnimationFrame(draw);
}

bench.enter({ actions: drawingAfter(changes, draw), startedAt });
