import type { ModelChannel, ModelNode } from '../../model.js';
import type { ElementType } from './accessors.js';

/** What a channel drives, and the form that its keyframes must have. */
export interface ChannelTarget extends Pick<ModelChannel, 'node' | 'path' | 'at'> {
  shape: ElementType;
  /** How many numbers a keyframe's value has. */
  size: number;
  /** The value is true or false. */
  isSwitch?: boolean;
}

const NODE_PATHS = ['translation', 'rotation', 'scale', 'weights'] as const;

export const shapeOf = (size: number): ElementType => (size > 1 ? (`VEC${size}` as ElementType) : 'SCALAR');

/** A node's transform or weights. There is none if the model leaves the node out, or the node has no such value. */
export function nodeTarget(
  nodes: readonly ModelNode[],
  node: number | undefined,
  name: string,
): ChannelTarget[] {
  const path = NODE_PATHS.find((each) => each === name);
  const size = path && node !== undefined && nodes[node][path]?.length;
  return size ? [{ node, path, size, shape: shapeOf(path === 'weights' ? 1 : size) }] : [];
}
