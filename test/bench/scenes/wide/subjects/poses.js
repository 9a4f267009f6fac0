// Copies of one model that play two clips at once, are scrubbed, and have their morph weights set.
import { lens, scatter, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { modelUrl, morphTargets } = bench.settings;
const SCALE = 0.4;

const items = scatter(() => ({}));

const timeAt = (index, frame) => 1.9 * waveAt(index, frame);
const weightsAt = (index, frame) =>
  Array.from({ length: morphTargets }, (_, target) => waveAt(index + target, frame));

export function withElements(set) {
  const parts = items.map(() => node('gl-part', { name: 'skin' }));
  const models = items.map(({ position }, index) =>
    node('gl-model', { src: modelUrl, animation: '*', position, scale: SCALE }, [parts[index]]),
  );
  return {
    tree: canvasNode([node('gl-camera', { ...lens }), ...models]),
    actions: {
      play() {},
      scrub: (frame) => models.forEach((model, index) => set(model, 'clipTime', timeAt(index, frame))),
      morph: (frame) => parts.forEach((part, index) => set(part, 'weights', weightsAt(index, frame))),
    },
  };
}

export async function withThree(THREE, { scene }) {
  const model = await new THREE.GLTFLoader().loadAsync(modelUrl);
  const copies = items.map(({ position }) => {
    const copy = THREE.cloneSkinned(model.scene);
    copy.position.fromArray(position);
    copy.scale.setScalar(SCALE);
    scene.add(copy);
    const mixer = new THREE.AnimationMixer(copy);
    for (const clip of model.animations) mixer.clipAction(clip).play();
    return { mixer, skin: copy.getObjectByName('skin') };
  });
  return {
    play: () => copies.forEach(({ mixer }) => mixer.update(1 / 60)),
    scrub: (frame) => copies.forEach(({ mixer }, index) => mixer.setTime(timeAt(index, frame))),
    morph: (frame) =>
      copies.forEach(({ skin }, index) => (skin.morphTargetInfluences = weightsAt(index, frame))),
  };
}
