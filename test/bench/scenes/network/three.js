// A viewer as three's own examples write it, which asks for the file before anything else.
import { DirectionalLight, HemisphereLight, Scene } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createView } from '../support/three-view.js';

const { size, lens, url } = bench.settings;

async function show() {
  const loading = new GLTFLoader().loadAsync(url);
  const { renderer, camera } = createView(size, lens);
  const scene = new Scene().add(new DirectionalLight('white', 2), new HemisphereLight('white', 'gray'));
  const render = () => renderer.render(scene, camera);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.fromArray(lens.target);
  controls.update();
  controls.addEventListener('change', render);
  scene.add((await loading).scene);
  requestAnimationFrame(render);
}

bench.enter({ actions: {}, drawn: show() });
