// three.js as its own example of bloom is written.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { createView } from '../support/three-view.js';
import { boxes, lens, MATT, NEON, turnAt } from './layout.js';

const { size } = bench.settings;
const { renderer, camera } = createView(size, lens);
const geometry = new THREE.BoxGeometry();
const neon = new THREE.MeshBasicMaterial({ color: new THREE.Color(...NEON) });
const matt = new THREE.MeshStandardMaterial({ color: MATT, roughness: 0.6 });
const ring = new THREE.Group();
for (const { position, scale, shines } of boxes) {
  const box = new THREE.Mesh(geometry, shines ? neon : matt);
  box.position.fromArray(position);
  box.scale.setScalar(scale);
  ring.add(box);
}
const scene = new THREE.Scene().add(ring, new THREE.HemisphereLight('white', 'gray', 4));
scene.background = new THREE.Color('black');

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(size, size), 0.2, 0, 1));
composer.addPass(new OutputPass());

function turn(frame) {
  ring.rotation.z = THREE.MathUtils.degToRad(turnAt(frame));
  composer.render();
}
requestAnimationFrame(() => turn(0));
bench.enter({ actions: { turn, rest: () => turn(0) } });
