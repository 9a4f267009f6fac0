import type { CanvasNode } from '../../kernel/graph/canvas-node.js';
import type { SceneNode } from '../../kernel/graph/node.js';
type Grading = Partial<Pick<CanvasNode, 'exposure' | 'toneMapping'>>;

/** The exposure and tone mapping of a layer's node, unless they are the defaults. Only a canvas has them. */
export function gradingOf(node: SceneNode): Grading | undefined {
  const { exposure, toneMapping = 'neutral' } = node as Grading;
  return exposure === undefined && toneMapping === 'neutral' ? undefined : (node as Grading);
}
