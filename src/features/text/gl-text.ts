import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit } from '../../diagnostics/limits.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import { isGlElement } from '../../kernel/element/contents.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { syncPropertyUniforms } from '../material/index.js';
import { SpatialElement } from '../mesh/index.js';
import { watchOf, type PageWatch } from './page/page-watch.js';
import { lacksFont, styleOf } from './page/text-style.js';
import { transcriptOf, type Transcript } from './page/transcript.js';
import { writtenText } from './page/written-text.js';
import { TextNode, type TEXT_ATTRIBUTES } from './text-node.js';

const MOST_CHARACTERS = 10_000;

/**
 * Draws its text content, in the CSS font that it inherits or is given: flat, or extruded and lit.
 *
 * @tag gl-text
 * @fires gl-finish - Its transitions have ended.
 */
export class GlText extends SpatialElement {
  /** @internal */
  static override Node: NodeClass = TextNode;
  /** @internal */
  static override readonly accepts = ['shader', 'input', 'animation'];
  /** @ignore */
  declare readonly node: TextNode;
  /** Set while it is on a page. */
  #watch?: PageWatch;
  #transcript?: Transcript;
  #hasMoved = true;
  #cssColor = '';

  override connectedCallback(): void {
    super.connectedCallback();
    this.#hasMoved = true;
    this.scheduleResolve();
  }

  /** @internal Reads its style again. Returns whether that had changed. */
  restyle(): boolean {
    const hasChanged = this.#readStyle();
    if (hasChanged) this.scheduleResolve();
    return hasChanged;
  }

  /** @internal Reads its content again. */
  reread(): void {
    // With dir="auto", the direction follows the content.
    if (this.dir === 'auto') this.restyle();
    if (this.#readText() || this.node.isLoading) this.scheduleResolve();
  }

  protected override valueChanged(key: string): void {
    if (key === 'font') this.#hasMoved = true;
    if (key === 'uniforms') syncPropertyUniforms(this.node);
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const { node, ownerDocument } = this;
    const watch = watchOf(ownerDocument);
    deps.hold(watch, () => watch.add(this));
    const canvas = closestCanvas(this);
    const transcript = (this.#transcript = canvas && isGlElement(canvas) ? transcriptOf(canvas) : undefined);
    if (transcript) deps.hold(transcript, () => transcript.join());

    if (this.#hasMoved) watch.addAncestors(this);
    this.#watch = watch;
    if (this.#hasMoved) this.#readStyle();
    this.#hasMoved = false;
    if (this.#readText()) watch.loadFont(deps, node.style!.settings.font, node.text);
  }

  /** Returns whether the text needs a web font that has yet to load. */
  #readText(): boolean {
    const { node } = this;
    const { style } = node;
    if (!style) return false;
    try {
      const text = writtenText(this, style);
      checkLimit('characters', text.length, MOST_CHARACTERS);
      if (node.text !== (node.text = text)) node.markDirty(Change.Shape);
      this.report('text');
    } catch (caught) {
      this.report('text', asDiagnostic(caught));
    }
    this.#transcript?.contentsChanged();
    return lacksFont(style, node.text);
  }

  #readStyle(): boolean {
    const { node } = this;
    const computed = getComputedStyle(this);
    const cssColor = computed.color;
    // An element that is in no flat tree has no style.
    if (!cssColor || !this.#watch) return false;
    const style = styleOf(this, computed, node.font, this.#watch.fontsKey);
    const change =
      (style === node.style ? 0 : Change.Shape) | (cssColor === this.#cssColor ? 0 : Change.Paint);
    if (!change) return false;
    node.style = style;
    node.cssColor = color((this.#cssColor = cssColor));
    node.markDirty(change);
    return true;
  }
}

export interface GlText extends InputsOf<typeof TEXT_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-text': GlText;
  }
}
