import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Readiness } from '../../kernel/graph/node.js';
import { ClipNode, type CLIP_ATTRIBUTES } from './clip-node.js';

export const CAPS = new Chunk('caps', () => import('./cap.js'));

/**
 * A plane that cuts away one side of what is at or under its parent. Shadows and picking follow the cut. With several,
 * what all of them keep is left.
 *
 * @tag gl-clip
 */
export class GlClip extends GlElement {
  /** @internal */
  static override Node: NodeClass = ClipNode;

  /** @ignore */
  declare readonly node: ClipNode;

  protected override valueChanged(key: string): void {
    if (key === 'cap' && !CAPS.module) this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    if (this.node.cap) deps.chunk(CAPS, Readiness.Blocking);
  }
}

export interface GlClip extends InputsOf<typeof CLIP_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-clip': GlClip;
  }
}
