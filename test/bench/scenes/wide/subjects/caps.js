// Rings that a moving plane cuts and closes. three fills the cut through the stencil, as its example does, which takes no geometry.
import { addMesh, eyeAt, fitting, lens, scatter, standard, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

export const rendererOptions = { stencil: true };

// They lie close to the plane, so that it cuts most of them.
const items = scatter(() => ({ scale: 1.5 * fitting })).map(({ position: [x, y, z], ...rest }) => ({
  position: [x, (y * fitting) / 2, z],
  ...rest,
}));

const heightAt = (frame) => (fitting * waveAt(0, frame)) / 4;

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const clip = node('gl-clip', { normal: [0, -1, 0], position: [0, heightAt(0), 0], cap: 'tomato' });
  const rings = items.map((item) => node('gl-mesh', { shape: 'torus', ...item }));
  return {
    tree: canvasNode([camera, clip, ...rings]),
    actions: {
      orbit: (frame) => set(camera, 'position', eyeAt(frame)),
      cut: (frame) => set(clip, 'position', [0, heightAt(frame), 0]),
    },
  };
}

export function withThree(THREE, { renderer, scene, moveCamera }) {
  renderer.localClippingEnabled = true;
  const clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0))];
  const counter = (side, stencilZPass) =>
    new THREE.MeshBasicMaterial({
      ...{ side, clippingPlanes, colorWrite: false, depthTest: false, depthWrite: false },
      ...{ stencilWrite: true, stencilZPass },
    });
  const counters = [
    counter(THREE.BackSide, THREE.IncrementWrapStencilOp),
    counter(THREE.FrontSide, THREE.DecrementWrapStencilOp),
  ];
  const geometry = new THREE.TorusGeometry(0.35, 0.15, 24, 48);
  for (const item of items)
    for (const material of [...counters, standard(THREE, item, { clippingPlanes })])
      addMesh(THREE, scene, geometry, material, item);
  const inside = { stencilWrite: true, stencilFunc: THREE.NotEqualStencilFunc };
  const cap = new THREE.Mesh(new THREE.PlaneGeometry(4, 4), standard(THREE, { color: 'tomato' }, inside));
  cap.rotation.x = -Math.PI / 2;
  cap.renderOrder = 1;
  scene.add(cap);
  const cut = (frame) => (cap.position.y = clippingPlanes[0].constant = heightAt(frame));
  cut(0);
  return { orbit: (frame) => moveCamera(eyeAt(frame)), cut };
}
