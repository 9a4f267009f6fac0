import { PerspectiveCamera, WebGLRenderer } from 'three';

/** Puts a square canvas on the page. `moveCamera` keeps the camera looking at the origin, unless told otherwise. */
export function createView(size, { fov, near, far, position }, options) {
  const renderer = new WebGLRenderer({ antialias: false, alpha: true, ...options });
  renderer.setSize(size, size);
  document.body.append(renderer.domElement);
  const camera = new PerspectiveCamera(fov, 1, near, far);
  function moveCamera(eye, target = [0, 0, 0]) {
    camera.position.fromArray(eye);
    camera.lookAt(...target);
  }
  moveCamera(position);
  return { renderer, camera, moveCamera };
}
