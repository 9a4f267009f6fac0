// Boxes in a fog that thickens, and cut by a plane that moves.
import { addBoxes, eyeAt, fitting, lens, scatter, standard, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const items = scatter(() => ({ scale: fitting }));

const farAt = (frame) => 6 + waveAt(0, frame);
const heightAt = (frame) => waveAt(0, frame) / 2;

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const fog = node('gl-fog', { color: 'silver', near: 3, far: farAt(0) });
  const clip = node('gl-clip', { normal: [0, -1, 0], position: [0, heightAt(0), 0] });
  const boxes = items.map((item) => node('gl-mesh', { shape: 'box', side: 'both', ...item }));
  return {
    tree: canvasNode([camera, fog, clip, ...boxes]),
    actions: {
      orbit: (frame) => set(camera, 'position', eyeAt(frame)),
      thicken: (frame) => set(fog, 'far', farAt(frame)),
      cut: (frame) => set(clip, 'position', [0, heightAt(frame), 0]),
    },
  };
}

export function withThree(THREE, { renderer, scene, moveCamera }) {
  const plane = new THREE.Plane(new THREE.Vector3(0, -1, 0), heightAt(0));
  renderer.clippingPlanes = [plane];
  scene.fog = new THREE.Fog('silver', 3, farAt(0));
  addBoxes(THREE, scene, items, (item) => standard(THREE, item, { side: THREE.DoubleSide }));
  return {
    orbit: (frame) => moveCamera(eyeAt(frame)),
    thicken: (frame) => (scene.fog.far = farAt(frame)),
    cut: (frame) => (plane.constant = heightAt(frame)),
  };
}
