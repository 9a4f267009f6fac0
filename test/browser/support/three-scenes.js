// The random scenes in three.js, whose arithmetic is independent of ours.

import * as THREE from 'three';

const SIDES = { front: THREE.FrontSide, back: THREE.BackSide, both: THREE.DoubleSide };

export function triangleSoup({ between, oneOf }) {
  const centers = Array.from({ length: oneOf(3, 40, 400) }, () => [0, 0, 0].map(() => between(-0.6, 0.6)));
  const spread = 1.2 / Math.cbrt(centers.length);
  const vertices = centers.flatMap((center) =>
    [0, 1, 2].flatMap(() => center.map((value) => value + between(-spread, spread))),
  );
  return { vertices, uvs: Array.from({ length: 6 * centers.length }, () => between(0, 1)) };
}

export function addToOracle(parent, { values, children }) {
  if (values.hidden !== undefined) return;
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(values.vertices ?? [], 3))
    .setAttribute('uv', new THREE.Float32BufferAttribute(values.uvs ?? [], 2));
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: SIDES[values.side ?? 'both'] }));
  mesh.name = values.id;
  mesh.position.fromArray(values.position);
  mesh.rotation.fromArray(values.rotation.map(THREE.MathUtils.degToRad));
  mesh.scale.fromArray(values.scale);
  parent.add(mesh);
  for (const child of children) addToOracle(mesh, child);
}

export function oracleCamera({ position, fov, projection, near = 1e-3, far = 100 } = {}) {
  const top = position ? Math.hypot(...position) * Math.tan((fov * Math.PI) / 360) : 1;
  const isFlat = projection || !position;
  const camera = isFlat
    ? new THREE.OrthographicCamera(-top, top, top, -top, 0, far)
    : new THREE.PerspectiveCamera(fov, 1, near, far);
  camera.position.fromArray(position ?? [0, 0, 1]).multiplyScalar(isFlat ? 10 : 1);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return camera;
}

export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
