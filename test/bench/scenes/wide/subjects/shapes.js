// Rounded boxes, tori, tubes and lathes, no two alike. three's have about as many triangles as ours.
import { waveAt } from '../cloud.js';
import { reshapedElements, reshapedThree } from '../reshaping.js';

export { lens } from '../cloud.js';

const coil = (wave) =>
  [-2, -1, 0, 1, 2].map((step) => [step / 4, (wave * Math.sin(step)) / 3, Math.cos(step) / 4]);
const vase = (wave) => [
  [0, -0.5],
  [0.2 + wave / 4, -0.5],
  [0.4, 0],
  [0.1 + wave / 4, 0.5],
  [0, 0.5],
];

/** Each has ours and three's, for a number from 0 to 1. */
const KINDS = [
  [
    (wave) => ({ shape: 'box', radius: 0.05 + wave / 4 }),
    (THREE, wave) => new THREE.RoundedBoxGeometry(1, 1, 1, 6, 0.05 + wave / 4),
  ],
  [
    (wave) => ({ shape: 'torus', tube: 0.2 + wave / 5 }),
    (THREE, wave) => new THREE.TorusGeometry(0.4 - wave / 10, 0.1 + wave / 10, 24, 48),
  ],
  [
    (wave) => ({ shape: 'tube', path: coil(wave).flat() }),
    (THREE, wave) => {
      const curve = new THREE.CatmullRomCurve3(coil(wave).map((point) => new THREE.Vector3(...point)));
      return new THREE.TubeGeometry(curve, 32, 0.05, 24);
    },
  ],
  [
    (wave) => ({ shape: 'lathe', path: vase(wave).flat() }),
    (THREE, wave) =>
      new THREE.LatheGeometry(
        vase(wave).map((point) => new THREE.Vector2(...point)),
        48,
      ),
  ],
];

const kindOf = (index) => KINDS[index % KINDS.length];

export const withElements = (set) =>
  reshapedElements(set, (index, frame) => kindOf(index)[0](waveAt(index, frame)));

export const withThree = (THREE, { scene }) =>
  reshapedThree(THREE, scene, (index, frame) => kindOf(index)[1](THREE, waveAt(index, frame)));
