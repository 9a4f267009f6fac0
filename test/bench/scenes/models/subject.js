import { canvasNode, node } from '../wide/tree.js';
import { lens, modelUrl, timeLoad } from './layout.js';

export function withElements() {
  const { actions, stop } = timeLoad();
  document.addEventListener('gl-load', stop, { capture: true });
  const camera = node('gl-camera', { position: [0, 0, lens.distance], fov: lens.fov });
  return { tree: canvasNode([camera, node('gl-model', { src: modelUrl(bench.settings) })]), actions };
}
