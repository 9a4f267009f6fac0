import { LabelNode } from './label-node.js';
import { Change, type NodeKind } from '../../kernel/graph/node.js';
import { Chunk } from '../../support/chunk.js';
import { point, reference, type TextInput, type VectorInput } from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

const LABELS = new Chunk('labels', () => import('./labels.js'));

/**
 * Pins its HTML to a mesh or a point. It must be a direct child of the canvas. While a mesh hides that point, it has
 * the attribute `occluded`, which fades it unless CSS says otherwise.
 *
 * @tag gl-label
 */
export class GlLabel extends GlElement {
  /** @internal */
  static readonly tag = 'gl-label';
  /** @internal */
  static readonly Node = LabelNode;
  /** @internal */
  readonly node = new LabelNode(this);

  /** The id of the mesh, group, model or part to follow. */
  @attribute(reference) htmlFor: TextInput;

  /** The point that its middle is pinned to: in the space of what `for` names, or else of the scene. */
  @attribute(point, '0 0 0') position: VectorInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return ['canvas'];
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'slot'];
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name !== 'slot') super.attributeChangedCallback(name, old, value);
    // Tools that morph the DOM back to its markup take away the slot that pins it. The next frame puts it back.
    else if (value === null) this.node.markDirty(Change.Redraw);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const labels = deps.chunk(LABELS);
    this.setBehavior(labels?.Labels);
    node.anchor = deps.attempt(() => labels?.findAnchor(this, deps));
    node.markDirty(Change.Redraw);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-label': GlLabel;
  }
}
