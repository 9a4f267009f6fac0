import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Readiness } from '../../kernel/graph/node.js';
import { DRAWN_TEXTURES } from '../texture/index.js';
import { EffectNode, type EFFECT_ATTRIBUTES } from './effect-node.js';

const EFFECTS = new Chunk('effects', () => import('./passes/effects.js'));

/**
 * Reworks the picture so far: by a built-in `type`, or by the shader that it holds. A shader reads the picture as
 * `u_source`, `iChannel0` or its only unbound sampler. `u_scene` is the picture before any effect, and `u_depth` its
 * depth. Effects chain in document order.
 *
 * @tag gl-effect
 */
export class GlEffect extends GlElement {
  /** @internal */
  static override Node: NodeClass = EffectNode;
  /** @internal */
  static override readonly category = 'overlay';
  /** @internal */
  static override readonly accepts = ['shader', 'input', 'animation'];
  /** @ignore */
  declare readonly node: EffectNode;

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    deps.chunk(DRAWN_TEXTURES, Readiness.Blocking);
    if (node.type || node.highRange || node.scale)
      deps.chunk(EFFECTS, Readiness.Blocking)?.findNamed(node, deps);
  }
}

export interface GlEffect extends InputsOf<typeof EFFECT_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-effect': GlEffect;
  }
}
