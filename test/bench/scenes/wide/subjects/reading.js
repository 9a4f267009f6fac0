// A script asks about the scene in each frame, and puts a marker at its answer, where the picture check sees it.
import { addBoxes, fitting, lens, scatter } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const items = scatter(() => ({ scale: fitting / 2 }));
const marker = { position: [0, 0, 0], scale: 0.5, color: 'red' };
const { size } = bench.settings;

const meanOf = (read) => items.reduce((sum, _, index) => sum + read(index), 0) / items.length;

/** Each question gives a number from about 0 to 1. */
const actionsOf = (questions, turn, moveMarker) =>
  Object.fromEntries(
    Object.entries(questions).map(([name, ask]) => [
      name,
      (frame) => {
        moveMarker([ask() - 1, -1.3, 0]);
        turn(3 * frame);
      },
    ]),
  );

export function withElements(set) {
  const boxes = items.map((item) => node('gl-mesh', { shape: 'box', ...item }));
  const group = node('gl-group', {}, boxes);
  const mark = node('gl-mesh', { shape: 'box', ...marker });
  const tree = canvasNode([node('gl-camera', { ...lens }), group, mark]);
  const questions = {
    bounds: () => group.element.getBounds().max[0],
    matrices: () => meanOf((index) => Math.abs(boxes[index].element.getWorldMatrix()[12])),
    project: () => meanOf((index) => tree.element.project(items[index].position).x / size),
    rays: () => meanOf((index) => -tree.element.ray(index % size, 0).direction[2]),
  };
  const turn = (degrees) => set(group, 'rotation', [0, degrees, 0]);
  return { tree, actions: actionsOf(questions, turn, (position) => set(mark, 'position', position)) };
}

export function withThree(THREE, { scene, camera }) {
  const group = new THREE.Group();
  scene.add(group);
  const boxes = addBoxes(THREE, group, items);
  const [mark] = addBoxes(THREE, scene, [marker]);
  const [point, pointer, caster] = [new THREE.Vector3(), new THREE.Vector2(), new THREE.Raycaster()];
  const questions = {
    bounds: () => new THREE.Box3().setFromObject(group, true).max.x,
    matrices: () => meanOf((index) => Math.abs(boxes[index].getWorldPosition(point).x)),
    project: () => meanOf((index) => (1 + point.fromArray(items[index].position).project(camera).x) / 2),
    rays: () =>
      meanOf((index) => {
        caster.setFromCamera(pointer.set((2 * (index % size)) / size - 1, 1), camera);
        return -caster.ray.direction.z;
      }),
  };
  const turn = (degrees) => (group.rotation.y = THREE.MathUtils.degToRad(degrees));
  return actionsOf(questions, turn, (position) => mark.position.fromArray(position));
}
