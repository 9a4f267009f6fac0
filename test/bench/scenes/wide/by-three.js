// three.js. A subject is handed the library, so that our pages need not load it. Its `withThree` returns its actions,
// and may replace `stage.draw`.
import * as THREE from 'three';
import { drawingAfter } from '../support/on-demand.js';
import { createView } from '../support/three-view.js';
import * as addons from './three-addons.js';

const library = { ...THREE, ...addons };

export function enter(subject) {
  const startedAt = performance.now();
  const view = createView(bench.settings.size, subject.lens, subject.rendererOptions);
  const scene = new THREE.Scene().add(
    new THREE.DirectionalLight('white', 2),
    new THREE.HemisphereLight('white', 'gray'),
  );
  const stage = { ...view, scene, draw: () => view.renderer.render(scene, view.camera) };
  const actions = {};

  async function build() {
    const changes = await subject.withThree(library, stage);
    Object.assign(actions, drawingAfter(changes, stage.draw));
  }

  bench.enter({ actions, startedAt, drawn: build() });
}
