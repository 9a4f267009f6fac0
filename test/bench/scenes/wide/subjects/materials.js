// Boxes with a layer each, and no two by the same amount. The scene's settings say which layers there are.
import { addBoxes, eyeAt, fitting, lens, scatter, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { layers } = bench.settings;

const items = scatter((index) => ({ scale: fitting, roughness: 0.2, [layerOf(index)]: amountAt(index, 0) }));

function layerOf(index) {
  return layers[index % layers.length];
}

/** Never 0, at which either library would compile the layer out. */
function amountAt(index, frame) {
  return 0.1 + 0.8 * waveAt(index, frame);
}

const actionsOf = (change, orbit) => ({
  orbit,
  changeOne: (frame) => change(0, -frame),
  changeAll: (frame) => items.forEach((_, index) => change(index, frame)),
});

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const boxes = items.map((item) => node('gl-mesh', { shape: 'box', ...item }));
  return {
    tree: canvasNode([camera, ...boxes]),
    actions: actionsOf(
      (index, frame) => set(boxes[index], layerOf(index), amountAt(index, frame)),
      (frame) => set(camera, 'position', eyeAt(frame)),
    ),
  };
}

export function withThree(THREE, { scene, moveCamera }) {
  const materialOf = ({ color, roughness }) => new THREE.MeshPhysicalMaterial({ color, roughness });
  const boxes = addBoxes(THREE, scene, items, materialOf);
  const actions = actionsOf(
    (index, frame) => (boxes[index].material[layerOf(index)] = amountAt(index, frame)),
    (frame) => moveCamera(eyeAt(frame)),
  );
  actions.changeAll(0);
  return actions;
}
