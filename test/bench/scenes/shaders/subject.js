import { canvasNode, node, playing } from '../wide/tree.js';
import { fourPasses, FROZEN_TIME, onePass } from './passes.js';

export function withElements(set) {
  const passNode = ({ source, target }) => {
    const shader = node('gl-shader', { fragment: source });
    return target ? node('gl-texture', { name: target }, [shader]) : shader;
  };
  const tree = canvasNode((bench.settings.isChain ? fourPasses : onePass).map(passNode));
  const { play, freeze } = playing(tree, set, FROZEN_TIME);
  return { tree, actions: { animate: play, freeze } };
}
