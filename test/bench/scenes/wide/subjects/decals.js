// Balls that each have a sticker, which slides over them. three cuts a mesh for each with its DecalGeometry.
import { addMesh, eyeAt, fitting, lens, scatter, sphere, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { imageUrl } = bench.settings;
const SEGMENTS = 24;
const SIZE = 0.5;

const items = scatter(() => ({ scale: 1.5 * fitting }));

const turnOf = (index, frame) => waveAt(index, frame) - 0.1;
const normalAt = (index, frame) => [Math.sin(turnOf(index, frame)), 0, Math.cos(turnOf(index, frame))];
const placeAt = (index, frame) => normalAt(index, frame).map((part) => part / 2);

const actionsOf = (slide, orbit) => ({
  orbit,
  slideOne: (frame) => slide(0, frame),
  slideAll: (frame) => items.forEach((_, index) => slide(index, frame)),
});

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const decals = items.map((_, index) =>
    node('gl-decal', { position: placeAt(index, 0), normal: normalAt(index, 0), size: SIZE }, [
      node('gl-texture', { src: imageUrl }),
    ]),
  );
  const balls = items.map((item, index) =>
    node('gl-mesh', { shape: 'sphere', segments: SEGMENTS, ...item }, [decals[index]]),
  );
  function slide(index, frame) {
    set(decals[index], 'position', placeAt(index, frame));
    set(decals[index], 'normal', normalAt(index, frame));
  }
  return {
    tree: canvasNode([camera, ...balls]),
    actions: actionsOf(slide, (frame) => set(camera, 'position', eyeAt(frame))),
  };
}

export async function withThree(THREE, { scene, moveCamera }) {
  const map = await new THREE.TextureLoader().loadAsync(imageUrl);
  const look = { map, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -4 };
  const ink = new THREE.MeshStandardMaterial(look);
  const unit = new THREE.Mesh(sphere(THREE, SEGMENTS));
  const decals = items.map((item) => {
    const paint = new THREE.MeshStandardMaterial({ color: item.color, roughness: 0.6 });
    const decal = new THREE.Mesh(undefined, ink);
    addMesh(THREE, scene, unit.geometry, paint, item).add(decal);
    return decal;
  });
  function slide(index, frame) {
    decals[index].geometry.dispose();
    decals[index].geometry = new THREE.DecalGeometry(
      unit,
      new THREE.Vector3(...placeAt(index, frame)),
      new THREE.Euler(0, turnOf(index, frame), 0),
      new THREE.Vector3().setScalar(SIZE),
    );
  }
  const actions = actionsOf(slide, (frame) => moveCamera(eyeAt(frame)));
  actions.slideAll(0);
  return actions;
}
