import { DRAWN_TEXTURES } from '../render/texture-part.js';
import type { NodeKind } from '../scene/node.js';
import { EffectNode } from '../scene/spatial-nodes.js';
import { GlElement } from './base/gl-element.js';
import type { Dependencies } from './base/links.js';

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
