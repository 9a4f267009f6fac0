// Bevelled flowers with a hole, from SVG path data. three reads it with SVGLoader, and does not mend a bevel that crosses itself.
import { waveAt } from '../cloud.js';
import { reshapedElements, reshapedThree } from '../reshaping.js';

export { lens } from '../cloud.js';

const [DEPTH, BEVEL] = [0.2, 0.02];

/** One unit wide and high, about the origin. */
function flowerAt(index, frame) {
  const petals = 4 * (1 + (index % 3));
  const at = (step, reach) =>
    [Math.cos, Math.sin].map((part) => (reach * part((2 * Math.PI * step) / petals)).toFixed(4)).join(' ');
  const curves = Array.from(
    { length: petals },
    (_, petal) => `Q${at(petal + 0.5, 0.2 + 0.2 * waveAt(index, frame))} ${at(petal + 1, 0.5)}`,
  );
  return `M.5 0${curves.join('')}ZM.1 0A.1 .1 0 0 0 -.1 0A.1 .1 0 0 0 .1 0Z`;
}

export const withElements = (set) =>
  reshapedElements(set, (index, frame) => ({
    shape: 'extrude',
    d: flowerAt(index, frame),
    depth: DEPTH,
    bevel: BEVEL,
  }));

export const withThree = (THREE, { scene }) =>
  reshapedThree(THREE, scene, (index, frame) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg"><path d="${flowerAt(index, frame)}"/></svg>`;
    const [path] = new THREE.SVGLoader().parse(svg).paths;
    const depth = DEPTH - 2 * BEVEL;
    const bevel = { bevelSize: BEVEL, bevelThickness: BEVEL, bevelOffset: -BEVEL };
    return new THREE.ExtrudeGeometry(path.toShapes(), { depth, ...bevel }).translate(0, 0, -depth / 2);
  });
