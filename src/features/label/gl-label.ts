import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { FAST_SEARCH } from '../picking/index.js';
import { LabelNode, type LABEL_ATTRIBUTES } from './label-node.js';

const LABELS = new Chunk('labels', () => import('./labels.js'), [FAST_SEARCH]);

/**
 * Pins its HTML to a mesh or a point. It must be a direct child of the canvas. While a mesh hides that point, it has
 * the attribute `occluded`, which fades it unless CSS says otherwise.
 *
 * @tag gl-label
 */
export class GlLabel extends GlElement {
  /** @internal */
  static override Node: NodeClass = LabelNode;
  /** @internal */
  static override readonly category = 'overlay';
  /** @internal */
  static override readonly accepts = ['animation', 'html'];
  /** @ignore */
  declare readonly node: LabelNode;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'slot'];
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name !== 'slot') super.attributeChangedCallback(name, old, value);
    // Tools that morph the DOM back to its markup remove the `slot` that pins the label. The next frame puts it back.
    else if (value === null) this.node.markDirty(Change.Redraw);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const labels = deps.chunk(LABELS);

    node.anchor = deps.attempt(() => labels?.findAnchor(this, deps));
    node.markDirty(Change.Redraw);
  }
}

export interface GlLabel extends InputsOf<typeof LABEL_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-label': GlLabel;
  }
}
