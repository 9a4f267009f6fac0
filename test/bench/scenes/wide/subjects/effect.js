// Unlit boxes under the effect that the scene's settings name. An outline is around every tenth box.
import { addBoxes, eyeAt, fitting, lens, scatter } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { effect, size } = bench.settings;
const FOCUS = 4;

const items = scatter(() => ({ scale: fitting }));
const isOutlined = (_, index) => index % 10 === 0;

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const boxes = items.map((item, index) =>
    node('gl-mesh', { id: `box-${index}`, shape: 'box', shading: 'unlit', ...item }),
  );
  const ids = boxes.filter(isOutlined).map(({ props }) => `#${props.id}`);
  const props = {
    'depth-of-field': { focusOn: FOCUS },
    outline: { htmlFor: ids.join(' '), color: 'white', width: 1 },
  }[effect];
  return {
    tree: canvasNode([camera, ...boxes, node('gl-effect', { type: effect, ...props })], {
      background: 'black',
    }),
    actions: { orbit: (frame) => set(camera, 'position', eyeAt(frame)) },
  };
}

export function withThree(THREE, stage) {
  const { renderer, scene, camera, moveCamera } = stage;
  scene.background = new THREE.Color('black');
  const boxes = addBoxes(THREE, scene, items, ({ color }) => new THREE.MeshBasicMaterial({ color }));
  const composer = new THREE.EffectComposer(renderer);
  composer.addPass(new THREE.RenderPass(scene, camera));
  composer.addPass(
    effect === 'outline'
      ? new THREE.OutlinePass(new THREE.Vector2(size, size), scene, camera, boxes.filter(isOutlined))
      : new THREE.BokehPass(scene, camera, { focus: FOCUS, aperture: 0.005, maxblur: 0.02 }),
  );
  composer.addPass(new THREE.OutputPass());
  stage.draw = () => composer.render();
  return { orbit: (frame) => moveCamera(eyeAt(frame)) };
}
