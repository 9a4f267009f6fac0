import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { Readiness, SceneNode } from '../../kernel/graph/node.js';
import { DRAWN_TEXTURES } from '../texture/index.js';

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
  static override Node: NodeClass = EffectNode;
  /** @internal */
  static override readonly category = 'overlay';
  /** @internal */
  static override readonly accepts = ['shader', 'input'];
  /** @ignore */
  declare readonly node: EffectNode;

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    deps.chunk(DRAWN_TEXTURES, Readiness.Blocking);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-effect': GlEffect;
  }
}
