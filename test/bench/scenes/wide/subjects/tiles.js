// Boxes whose texture is repeated, and scrolls at a pace of its own on each.
import { addBoxes, eyeAt, fitting, lens, scatter, standard, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { imageUrl } = bench.settings;

const items = scatter(() => ({ scale: fitting }));

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const maps = items.map(() => node('gl-texture', { src: imageUrl, repeat: [2, 3] }));
  const boxes = items.map((item, index) => node('gl-mesh', { shape: 'box', ...item }, [maps[index]]));
  return {
    tree: canvasNode([camera, ...boxes]),
    actions: {
      orbit: (frame) => set(camera, 'position', eyeAt(frame)),
      scroll: (frame) => maps.forEach((map, index) => set(map, 'offset', [waveAt(index, frame), 0])),
    },
  };
}

export async function withThree(THREE, { scene, moveCamera }) {
  const map = await new THREE.TextureLoader().loadAsync(imageUrl);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(2, 3);
  const boxes = addBoxes(THREE, scene, items, (item) => standard(THREE, item, { map: map.clone() }));
  return {
    orbit: (frame) => moveCamera(eyeAt(frame)),
    scroll: (frame) => boxes.forEach(({ material }, index) => (material.map.offset.x = waveAt(index, frame))),
  };
}
