// A soft shadow under boxes and one dense ball. three draws it as its example of contact shadows does.
import { addBoxes, addMesh, driftOf, eyeAt, fitting, lens, scatter, sphere, standard } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

/** Faint enough for the picture check to leave it out, since each library blurs in its own way. */
const OPACITY = 0.3;

const items = scatter(() => ({ scale: fitting }));
const ball = { position: [0, -1, 0], scale: 0.6, color: 'teal' };
const segments = 2 * Math.ceil(4 * Math.sqrt(items.length));

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const boxes = items.map((item) => node('gl-mesh', { shape: 'box', ...item }));
  const lowest = node('gl-mesh', { shape: 'sphere', segments, ...ball });
  const move = (index, frame) => set(boxes[index], 'position', driftOf(items[index], frame));
  return {
    tree: canvasNode([camera, ...boxes, lowest, node('gl-ground', { opacity: OPACITY })]),
    actions: {
      orbit: (frame) => set(camera, 'position', eyeAt(frame)),
      moveOne: (frame) => move(0, frame),
      moveAll: (frame) => boxes.forEach((_, index) => move(index, frame)),
      tumble: (frame) => set(lowest, 'rotation', [frame, 0, 0]),
    },
  };
}

/** Returns the function that draws the shadow of `things` again, on a floor at their lowest point. */
function addContactShadow(THREE, { renderer, scene }, things) {
  const [map, spare] = [0, 1].map(() => new THREE.WebGLRenderTarget(256, 256));
  const look = { map: map.texture, color: 'black', opacity: OPACITY, transparent: true, depthWrite: false };
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshBasicMaterial(look));
  const eye = new THREE.OrthographicCamera(-2, 2, 2, -2, 0, 2);
  eye.rotation.x = Math.PI / 2;
  floor.rotation.x = Math.PI / 2;
  floor.material.side = THREE.BackSide;
  scene.add(floor);
  const depth = new THREE.MeshDepthMaterial();
  const blurs = [THREE.HorizontalBlurShader, THREE.VerticalBlurShader].map(
    (shader) => new THREE.FullScreenQuad(new THREE.ShaderMaterial(shader)),
  );
  const bounds = new THREE.Box3();
  return () => {
    floor.position.y = eye.position.y = bounds.setFromObject(things).min.y;
    floor.visible = false;
    scene.overrideMaterial = depth;
    renderer.setRenderTarget(map);
    renderer.render(scene, eye);
    for (let pass = 0; pass < 4; pass++) {
      const [from, to] = pass % 2 ? [spare, map] : [map, spare];
      blurs[pass % 2].material.uniforms.tDiffuse.value = from.texture;
      renderer.setRenderTarget(to);
      blurs[pass % 2].render(renderer);
    }
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
    floor.visible = true;
  };
}

export function withThree(THREE, stage) {
  const things = new THREE.Group();
  stage.scene.add(things);
  const boxes = addBoxes(THREE, things, items);
  const lowest = addMesh(THREE, things, sphere(THREE, segments), standard(THREE, ball), ball);
  const drawShadow = addContactShadow(THREE, stage, things);
  const thenShade = (change) => (frame) => {
    change(frame);
    drawShadow();
  };
  const move = (index, frame) => boxes[index].position.fromArray(driftOf(items[index], frame));
  drawShadow();
  return {
    orbit: (frame) => stage.moveCamera(eyeAt(frame)),
    moveOne: thenShade((frame) => move(0, frame)),
    moveAll: thenShade((frame) => boxes.forEach((_, index) => move(index, frame))),
    tumble: thenShade((frame) => (lowest.rotation.x = THREE.MathUtils.degToRad(frame))),
  };
}
