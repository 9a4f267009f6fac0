import { DRAWN_TEXTURES } from '../texture/chunks.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { EffectNode } from '../../kernel/graph/spatial-nodes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

/**
 * Holds a shader that reworks the picture so far, which it reads as `u_source`, `iChannel0` or its only unbound
 * sampler. `u_scene` is the picture before any effect, and `u_depth` its depth. Effects chain in document order.
 *
 * @tag gl-effect
 */
export class GlEffect extends GlElement {
  /** @internal */
  static readonly tag = 'gl-effect';
  /** @internal */
  static readonly Node = EffectNode;
  /** @internal */
  readonly node = new EffectNode(this);

  /** @internal */
  get parents(): readonly NodeKind[] {
    return ['canvas'];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    deps.chunkBeforeDrawing(DRAWN_TEXTURES);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-effect': GlEffect;
  }
}
