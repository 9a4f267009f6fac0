import { plyHeader, plyRow } from '../../../browser/support/splat-files.js';
import { solidSilhouette } from '../../likeness.js';
import { ALL_HEAPS } from '../../memory.js';
import { LONGEST_TASK } from '../../tasks.js';
import { bundledScript, contender, glElements, playCanvas, spark } from '../libraries.js';
import { random } from '../support/random.js';
import { CAPTURE_URL, FIRST_SPLATS } from './views.js';

const WHOLE = 'Cold page to the whole capture, ms';
const ORBIT = 'Orbiting';

/** A plain PLY of a torus, whose splats come in no order, as a trainer's do. They cover it alike at any count. */
function captureFile({ count }) {
  const size = 5 / Math.sqrt(count);
  const rows = new Float32Array(14 * count);
  for (let i = 0; i < count; i++) {
    const [around, across] = [random(), random()].map((share) => 2 * Math.PI * share);
    const reach = 0.9 + 0.35 * Math.cos(across);
    const splat = {
      position: [reach * Math.cos(around), 0.35 * Math.sin(across), reach * Math.sin(around)],
      scale: [size, size * random(), size / 10],
      rotation: [random(), random(), random(), random()].map((part) => part - 0.5),
      color: [Math.sin(3 * around), Math.cos(2 * across), Math.cos(around)].map((wave) => 0.5 + 0.4 * wave),
      opacity: 0.5 + 0.49 * random(),
    };
    rows.set(plyRow(splat), 14 * i);
  }
  return Buffer.concat([plyHeader(count, 0), new Uint8Array(rows.buffer)]);
}

const files = new Map();

export const splats = {
  name: 'splats',
  title: ({ count }) => `${count.toLocaleString('en')} Gaussian splats in a plain PLY`,
  defaults: { count: 1_000_000, size: 512, rounds: 2, frames: 6 },
  firstPictureLabel: WHOLE,
  // Each library ends a splat's rim in its own way.
  likeness: { ...solidSilhouette, passMark: 0.95 },
  measuresHeap: true,
  measuresScript: true,
  measuresTasks: true,
  routes(settings) {
    if (!files.has(settings.count)) files.set(settings.count, captureFile(settings));
    return { [CAPTURE_URL]: (request, response) => response.end(files.get(settings.count)) };
  },
  cases: [
    { picture: 'the capture' },
    { action: 'orbit', label: ORBIT, timesMainThread: true },
    { action: 'report', timesItself: true, measuresAllHeaps: true },
  ],
  contenders: [
    contender(glElements, bundledScript('splats/gl-elements.js')),
    contender(spark, bundledScript('splats/spark.js'), { maxRounds: 1 }),
    contender(playCanvas, bundledScript('splats/playcanvas.js'), { isReference: true, maxRounds: 1 }),
  ],
  targets: [
    ...[spark, playCanvas].flatMap(({ id: peer }) => [
      { name: 'Splats, to the first picture', figure: FIRST_SPLATS, peer, lead: 2 },
      { name: 'Splats, to the whole capture', figure: WHOLE, peer, lead: 2 },
      { name: 'Splats, orbiting', figure: `${ORBIT}: main thread, ms`, peer, lead: 1 },
      { name: 'Splats, memory', figure: ALL_HEAPS, peer, lead: 1 },
    ]),
    { name: 'Splats, the longest task', figure: LONGEST_TASK, atMost: 50 },
  ],
};
