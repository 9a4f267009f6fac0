// Spark as it comes, drawn on demand.
import { SparkRenderer, SplatMesh } from '@sparkjsdev/spark';
import * as THREE from 'three';
import { enter, FOV } from './views.js';

enter((url, size, eye) => {
  const capture = new SplatMesh({ url });
  capture.rotation.z = Math.PI;
  const renderer = new THREE.WebGLRenderer({ antialias: false, alpha: true });
  renderer.setSize(size, size);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(FOV, 1, 0.1, 100);
  let [request, onSorted] = [];
  function draw() {
    request = undefined;
    renderer.render(scene, camera);
    if (spark.activeSplats && !spark.sorting && !spark.sortDirty) onSorted?.();
  }
  const redraw = () => void (request ??= requestAnimationFrame(draw));
  const spark = new SparkRenderer({ renderer, onDirty: redraw });
  const scene = new THREE.Scene().add(spark, capture);

  function turnTo(position) {
    camera.position.set(...position);
    camera.lookAt(0, 0, 0);
    redraw();
  }
  const lookFrom = (position) => new Promise((resolve) => ((onSorted = resolve), turnTo(position)));
  return { drawn: capture.initialized.then(() => lookFrom(eye)), turnTo, lookFrom };
});
