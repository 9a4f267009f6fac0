import type { NodeClass } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { attribute, type InputsOf, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, MemberNode } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { number } from '../../values/parsers.js';

export const GROUND_ATTRIBUTES = {
  /** The height of the floor. It is that of the scene's lowest point, leaving animations aside, unless given. */
  y: attribute(number(-Infinity), Change.Redraw),
  /** The shadow's colour. */
  color: attribute(color, Change.Redraw, 'black'),
  /** How strong the shadow is where it is darkest, from 0 to 1. */
  opacity: attribute(number(0, 1), Change.Redraw, '0.7'),
  /** How far the shadow spreads, from 0 to 1. */
  softness: attribute(number(0, 1), Change.Redraw, '0.5'),
};

export class GroundNode extends MemberNode {
  static override readonly attributes = GROUND_ATTRIBUTES;

  readonly catchesShadows = true;
}

export interface GroundNode extends ValuesOf<typeof GROUND_ATTRIBUTES> {}

/**
 * A soft shadow under the scene, on a floor that is itself not seen. It also catches the shadows of lights. It is never
 * framed or picked. If a scene has several, the last applies.
 *
 * @tag gl-ground
 */
export class GlGround extends GlElement {
  /** @internal */
  static override Node: NodeClass = GroundNode;
  /** @ignore */
  declare readonly node: GroundNode;
}

export interface GlGround extends InputsOf<typeof GROUND_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-ground': GlGround;
  }
}
