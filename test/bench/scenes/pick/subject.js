import { canvasNode, node } from '../wide/tree.js';
import { lens, makeBall, scatterBoxes, subject, timePicks } from './layout.js';

export function withElements() {
  const parts = subject === 'meshes' ? scatterBoxes().map((box) => ({ shape: 'box', ...box })) : [makeBall()];
  const meshes = parts.map((part) => node('gl-mesh', { shading: 'unlit', side: 'front', ...part }));
  const tree = canvasNode([node('gl-camera', { ...lens }), ...meshes]);

  function pick() {
    const numbers = new Map(meshes.map(({ element }, i) => [element, i]));
    return timePicks((x, y) => {
      const hit = tree.element.pick(x, y);
      return subject === 'meshes' ? numbers.get(hit?.element) : hit?.index;
    });
  }
  return { tree, actions: { pick } };
}
