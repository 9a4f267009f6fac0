import type { GlElement } from '../../kernel/element/gl-element.js';
import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, SceneNode } from '../../kernel/graph/node.js';
import { point, reference } from '../../values/parsers.js';

export const LABEL_ATTRIBUTES = {
  /** The id of the mesh, group, model or part to follow. */
  htmlFor: attribute(reference, Change.Dependency),
  /** The point that its middle is pinned to: in the space of what `for` names, or else of the scene. */
  position: attribute(point, Change.Redraw, '0 0 0'),
};

export class LabelNode extends SceneNode {
  static override readonly attributes = LABEL_ATTRIBUTES;

  override readonly showsHtml = true;
  /** What `for` names. */
  anchor: SceneNode | undefined;
  /** The page's own element that `for` names, which stands for the mesh or group in it. */
  wrapper: Element | undefined;
}

export interface LabelNode extends ValuesOf<typeof LABEL_ATTRIBUTES> {}

export type LabelElement = GlElement & { readonly node: LabelNode };
