// A ball to try glTF's materials on.

import * as THREE from 'three';

const sphere = new THREE.SphereGeometry(1, 48, 24);
sphere.computeTangents();
const { position, normal, uv, tangent } = sphere.attributes;
export const TANGENTS = tangent.array;
export const BALL = {
  POSITION: position.array,
  NORMAL: normal.array,
  TEXCOORD_0: uv.array,
  indices: sphere.index.array,
};

/** Over the colours of two opaque pictures, out of 255. */
export const meanDifference = (a, b) =>
  a.data.reduce((sum, value, i) => sum + Math.abs(value - b.data[i]), 0) / (0.75 * a.data.length);
