import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { point, type VectorInput } from '../../values/parsers.js';
import type { Triple } from '../geometry/index.js';
import { SpatialElement } from '../mesh/index.js';
import { lacksFont, styleOf, watchOf } from '../text/index.js';
import type { AXES_ATTRIBUTES } from './attributes.js';
import { AxesNode } from './axes-node.js';
import { inverted, transformed } from './figure/matrices.js';
import { Lettering } from './layout/lettering.js';
import { TOOLTIPS } from './page/figure-pages.js';

/** What a web font must have loaded before the first picture. Other characters come when they are first written. */
const USUAL_CHARACTERS = '0123456789.,xyz';

/**
 * Makes a figure of what it contains: axes with round numbers, a grid on the far walls, and a bar for the colour map.
 * It fits the contents to the unit cube around its origin, and writes in the CSS colour and font that it inherits.
 *
 * @tag gl-axes
 * @fires gl-finish - Its transitions have ended.
 */
export class GlAxes extends SpatialElement {
  /** @internal */
  static override Node: NodeClass = AxesNode;
  /** @ignore */
  declare readonly node: AxesNode;

  /** Where a point of the data is in world space, as `project()` takes it. */
  toWorld(data: VectorInput): Triple {
    return transformed(point(data), this.getWorldMatrix());
  }

  /** The data's coordinates at a point of the world, such as a hit's `point`. */
  toData(world: VectorInput): Triple {
    return transformed(point(world), inverted(this.getWorldMatrix()));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  /** @internal Reads its style again. Returns whether that had changed. */
  restyle(): boolean {
    const { node } = this;
    const computed = getComputedStyle(this);
    // An element that is in no flat tree has no style.
    if (!computed.color) return false;
    const style = styleOf(this, computed, undefined, watchOf(this.ownerDocument).fontsKey);
    const fontSize = parseFloat(computed.fontSize);
    if (node.lettering?.isFor(style, fontSize, computed.color)) return false;
    node.lettering = new Lettering(style, fontSize, computed.color);
    node.markDirty(Change.Redraw);
    if (lacksFont(style, USUAL_CHARACTERS)) this.scheduleResolve();
    return true;
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    if (this.node.tooltip && deps.chunk(TOOLTIPS)) this.node.markDirty(Change.Redraw);
    const watch = watchOf(this.ownerDocument);
    deps.hold(watch, () => watch.add(this));
    watch.addAncestors(this);
    this.restyle();
    const style = this.node.lettering?.style;
    if (style && lacksFont(style, USUAL_CHARACTERS))
      watch.loadFont(deps, style.settings.font, USUAL_CHARACTERS);
  }
}

export interface GlAxes extends InputsOf<typeof AXES_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-axes': GlAxes;
  }
}
