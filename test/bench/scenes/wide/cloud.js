// What several subjects share: things scattered through a cube of side 2, and a camera that circles it.
import { around, colorOf } from '../support/random.js';

export const eyeAt = (frame) => [4.5 * Math.sin(0.4 + frame / 30), 1.2, 4.5 * Math.cos(0.4 + frame / 30)];

export const lens = { position: eyeAt(0), fov: 45, near: 1, far: 10 };

/** As many as the scene asks for, each with a place, a colour, and what `more(index)` gives. */
export const scatter = (more) =>
  Array.from({ length: bench.settings.count }, (_, index) => ({
    position: [around(1), around(1), around(1)],
    color: colorOf(index),
    ...more(index),
  }));

/** The scale at which so many things leave gaps between them. */
export const fitting = Number((0.8 / Math.cbrt(bench.settings.count)).toFixed(3));

/** From 0 to 1 and back, out of step from one thing to the next. */
export const waveAt = (index, frame) => Number((0.5 + 0.5 * Math.sin(index + frame / 7)).toFixed(3));

/** Where a thing has drifted to. */
export const driftOf = ({ position: [x, y, z] }, frame) => [x, y + frame / 128, z];

export function addMesh(THREE, parent, geometry, material, { position, scale = 1 }) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.fromArray(position);
  mesh.scale.setScalar(scale);
  parent.add(mesh);
  return mesh;
}

export const standard = (THREE, { color }, more) =>
  new THREE.MeshStandardMaterial({ color, roughness: 0.6, ...more });

/** The geometry of our `sphere` with so many `segments`. */
export const sphere = (THREE, segments = 48) => new THREE.SphereGeometry(0.5, segments, segments / 2);

/** Adds a box for each item, with a material of its own. */
export function addBoxes(THREE, parent, items, materialOf = (item) => standard(THREE, item)) {
  const geometry = new THREE.BoxGeometry();
  return items.map((item) => addMesh(THREE, parent, geometry, materialOf(item), item));
}
