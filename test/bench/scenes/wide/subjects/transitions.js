// Bars that ease to new heights and places. three gets the tween.js that comes with it.
import { addBoxes, eyeAt, fitting, lens, scatter, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

/** Long enough to outlast the timed frames. */
const LONG_MS = 100_000;

const items = scatter(() => ({ scale: fitting }));

const goalOf = (index, frame) => ({
  scale: [fitting, 2 * fitting * waveAt(index, frame), fitting],
  position: items[index].position.with(0, waveAt(3 * index, frame)),
});

const actionsOf = (ease, more) => ({
  easeOne: (frame) => frame === 1 && ease(0, frame),
  easeAll: (frame) => frame === 1 && items.forEach((_, index) => ease(index, frame)),
  redirect: (frame) => items.forEach((_, index) => ease(index, frame)),
  ...more,
});

export function withElements(set) {
  const camera = node('gl-camera', { ...lens });
  const bars = items.map((item) => node('gl-mesh', { shape: 'box', ...item, transition: `${LONG_MS}ms` }));
  function ease(index, frame) {
    const { scale, position } = goalOf(index, frame);
    set(bars[index], 'scale', scale);
    set(bars[index], 'position', position);
  }
  function arrive() {
    for (const bar of bars) set(bar, 'transition', 'none');
    bars.forEach((_, index) => ease(index, 0));
  }
  const orbit = (frame) => set(camera, 'position', eyeAt(frame));
  return { tree: canvasNode([camera, ...bars]), actions: actionsOf(ease, { orbit, arrive }) };
}

export function withThree(THREE, stage) {
  const bars = addBoxes(THREE, stage.scene, items);
  const tweens = new Map();
  const tweenOf = (vector, [x, y, z]) =>
    new THREE.Tween(vector).to({ x, y, z }, LONG_MS).easing(THREE.Easing.Quadratic.InOut).start();
  function ease(index, frame) {
    for (const [key, goal] of Object.entries(goalOf(index, frame)))
      tweens.set(bars[index][key], tweenOf(bars[index][key], goal));
  }
  function arrive() {
    bars.forEach((_, index) => ease(index, 0));
    for (const tween of tweens.values()) tween.end();
    tweens.clear();
  }
  const { draw } = stage;
  stage.draw = () => {
    const now = performance.now();
    for (const tween of tweens.values()) tween.update(now);
    draw();
  };
  return actionsOf(ease, { orbit: (frame) => stage.moveCamera(eyeAt(frame)), arrive });
}
