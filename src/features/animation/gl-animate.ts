import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { AnimateNode, type ANIMATE_ATTRIBUTES } from './animate-node.js';

const ANIMATIONS = new Chunk('animation', () => import('./animations.js'));

/**
 * Animates one attribute of its parent on the canvas's clock: a number, a vector or a colour. The parent keeps its own
 * value, and shows it again when this is removed or hidden.
 *
 * @tag gl-animate
 * @fires gl-finish - Its last run has ended.
 */
export class GlAnimate extends GlElement {
  /** @internal */
  static override Node: NodeClass = AnimateNode;
  /** @internal */
  static override readonly category = 'animation';
  /** @internal */
  static override readonly appliesToWrapped = true;
  /** @internal */
  static override readonly accepts = NONE;
  /** @ignore */
  declare readonly node: AnimateNode;

  override connectedCallback(): void {
    super.connectedCallback();
    // A move from one wrapper to another changes its target, though the scene's tree stays the same.
    this.node.markDirty(Change.Structure);
  }

  protected override resolve(deps: Dependencies): void {
    deps.chunk(ANIMATIONS, Readiness.Blocking);
  }
}

export interface GlAnimate extends InputsOf<typeof ANIMATE_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-animate': GlAnimate;
  }
}
