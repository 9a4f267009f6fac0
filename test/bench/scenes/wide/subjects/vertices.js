// One line whose vertices are a JSON list. three has no reader for text, and gets the browser's `JSON.parse`.
import { lens } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const { count } = bench.settings;

function knot(turns) {
  return Array.from({ length: count - 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = 1 + 0.4 * Math.cos(turns * angle);
    const vertex = [
      radius * Math.cos(3 * angle),
      radius * Math.sin(3 * angle),
      0.4 * Math.sin(turns * angle),
    ];
    return vertex.map((number) => number.toFixed(4)).join(', ');
  }).join(',\n');
}

const knots = [knot(7), knot(11)];

/** No two frames have the same text, so that no cache answers for the parser. */
const textAt = (frame) => `[${frame / 64}, 0, 0,\n${knots[frame % 2]}]`;

export function withElements(set) {
  const mesh = node('gl-mesh', { vertices: textAt(0), vertexSize: 3, mode: 'line-strip', color: 'teal' });
  return {
    tree: canvasNode([node('gl-camera', { ...lens }), mesh]),
    actions: { replace: (frame) => set(mesh, 'vertices', textAt(frame)) },
  };
}

export function withThree(THREE, { scene }) {
  const position = new THREE.Float32BufferAttribute(JSON.parse(textAt(0)), 3);
  const geometry = new THREE.BufferGeometry().setAttribute('position', position);
  const line = new THREE.Line(geometry, new THREE.LineBasicMaterial({ color: 'teal' }));
  line.frustumCulled = false;
  scene.add(line);
  return { replace: (frame) => (position.set(JSON.parse(textAt(frame))).needsUpdate = true) };
}
