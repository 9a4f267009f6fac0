import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { SceneNode } from '../../kernel/graph/node.js';
import { DRAWN_TEXTURES } from '../texture/chunks.js';

class EffectNode extends SceneNode {
  override readonly reworksPicture = true;

  override get isLayer(): boolean {
    return true;
  }
}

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
  static override readonly Node = EffectNode;
  /** @internal */
  static override readonly category = 'overlay';
  /** @internal */
  static override readonly accepts = ['shader', 'input'];
  /** @internal */
  declare readonly node: EffectNode;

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
