// One view, drawn by three.js and described in markup, for the tests of light.

import * as THREE from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { readPixels } from './pixels.js';

export const SIDE = 200;
export const sized = `width="${SIDE}" height="${SIDE}"`;
export const CAMERA = '<gl-camera position="1 1.5 8" fov="38"></gl-camera>';

export function drawWithThree(build) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const camera = new THREE.PerspectiveCamera(38);
  camera.position.set(1, 1.5, 8);
  camera.lookAt(0, 0, 0);
  const world = new THREE.Scene();
  build(world, renderer);
  renderer.render(world, camera);
  const picture = readPixels(renderer.domElement);
  renderer.dispose();
  renderer.forceContextLoss();
  return picture;
}

export const hdrTexture = (bytes) => {
  const { data, width, height, type } = new HDRLoader().parse(bytes.slice().buffer);
  return Object.assign(new THREE.DataTexture(data, width, height, THREE.RGBAFormat, type), {
    flipY: true,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearFilter,
  });
};
